"""A made-up refund agent on the OpenAI Agents SDK, which pauses with needs_approval while a person decides.

python with_openai_agents.py MODEL "Refund 500 on order A-1042"
"""

import asyncio
import json
import sys
import uuid

from agents import Agent, Runner, function_tool
from agents.tool_context import ToolContext

from gateledger.client import AsyncGate, Decision, NotPermitted

gate = AsyncGate()


async def ask(task: str, call_id: str, arguments: dict) -> Decision:
    """Asking again about one tool call finds the same request."""
    return await gate.ask("issue_refund", arguments, task_id=task, idempotency_key=f"{task}:{call_id}")


async def needs_approval(context, arguments: dict, call_id: str) -> bool:
    try:
        return (await ask(context.context, call_id, arguments)).status != "allow"
    except NotPermitted:
        return True


@function_tool(needs_approval=needs_approval)
async def issue_refund(context: ToolContext[str], order: str, amount: int) -> str:
    """Refund an amount on an order."""
    try:
        decision = await ask(context.context, context.tool_call_id, json.loads(context.tool_arguments))
        # Spent here, so that resuming a saved run twice cannot refund twice.
        await gate.spend(decision, {"order": order, "amount": amount})
    except NotPermitted as refusal:
        return refusal.for_model
    print(f"Refunded {amount} on order {order}.")
    await gate.report(decision)
    return "Refunded."


async def run(model, prompt: str) -> str:
    agent, task = Agent("Refunds", model=model, tools=[issue_refund]), f"refund-{uuid.uuid4().hex}"
    result = await Runner.run(agent, prompt, context=task)
    while result.interruptions:
        state = result.to_state()  # This can be saved, for another process to take the run up.
        for pause in result.interruptions:
            try:
                decision = await ask(task, pause.call_id, json.loads(pause.arguments))
                if decision.pending:
                    print(f"Waiting at {decision.review_url}", flush=True)
                    decision = await gate.wait(decision)
                if decision.status != "approved":
                    await gate.spend(decision)  # It raises with the reviewer's words, and closes the thread.
                state.approve(pause)
            except NotPermitted as refusal:
                state.reject(pause, rejection_message=refusal.for_model)
        result = await Runner.run(agent, state)
    return result.final_output


if __name__ == "__main__":
    print(asyncio.run(run(sys.argv[1], sys.argv[2])))
