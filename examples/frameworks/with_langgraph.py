"""A made-up refund agent on LangGraph, which pauses with interrupt() while a person decides.

python with_langgraph.py PROVIDER:MODEL "Refund 500 on order A-1042"
"""

import sys
import uuid

from langchain.agents import create_agent
from langchain.agents.middleware import wrap_tool_call
from langchain.messages import ToolMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, interrupt

from gateledger.client import Gate, NotPermitted

gate = Gate()


def issue_refund(order: str, amount: int) -> str:
    """Refund an amount on an order."""
    print(f"Refunded {amount} on order {order}.")
    return "Refunded."


@wrap_tool_call
def gated(request, handler):
    """Every tool goes through this. On resuming it runs again, and the same key finds the same request."""
    call, task = request.tool_call, request.runtime.config["configurable"]["thread_id"]
    try:
        decision = gate.ask(call["name"], call["args"], task_id=task, idempotency_key=f"{task}:{call['id']}")
        if decision.pending:
            interrupt({"thread_id": decision.thread_id, "review_url": decision.review_url})
        gate.spend(decision)
    except NotPermitted as refusal:
        return ToolMessage(refusal.for_model, tool_call_id=call["id"], status="error")

    try:
        result = handler(request)
    except Exception as error:
        gate.report(decision, error)
        raise
    gate.report(decision)
    return result


def run(model, prompt: str) -> str:
    # With a checkpointer that lasts, the process could end at the pause, and another take the run up.
    agent = create_agent(model, [issue_refund], middleware=[gated], checkpointer=InMemorySaver())
    config = {"configurable": {"thread_id": f"refund-{uuid.uuid4().hex}"}}
    state = agent.invoke({"messages": [("user", prompt)]}, config)
    while pauses := state.get("__interrupt__"):
        for pause in pauses:
            print(f"Waiting at {pause.value['review_url']}", flush=True)
            try:
                gate.wait(pause.value["thread_id"])
            except NotPermitted as outage:  # The tool asks again, and tells the model if the gate is still down.
                print(outage, file=sys.stderr)
        state = agent.invoke(Command(resume={pause.id: True for pause in pauses}), config)
    return state["messages"][-1].text


if __name__ == "__main__":
    print(run(sys.argv[1], sys.argv[2]))
