"""A made-up refund agent on Pydantic AI, which pauses with ApprovalRequired while a person decides.

python with_pydantic_ai.py PROVIDER:MODEL "Refund 500 on order A-1042"
"""

import asyncio
import sys
import uuid

from pydantic_ai import Agent, ApprovalRequired, DeferredToolRequests, DeferredToolResults, RunContext, ToolDenied

from gateledger.client import AsyncGate, NotPermitted

gate = AsyncGate()
agent = Agent(deps_type=str, output_type=[str, DeferredToolRequests])


@agent.tool
async def issue_refund(context: RunContext[str], order: str, amount: int) -> str:
    """Refund an amount on an order."""
    task, arguments = context.deps, {"order": order, "amount": amount}
    try:
        # On resuming this runs again, and the same key finds the same request.
        key = f"{task}:{context.tool_call_id}"
        decision = await gate.ask("issue_refund", arguments, task_id=task, idempotency_key=key)
        if decision.pending:
            raise ApprovalRequired(metadata={"thread_id": decision.thread_id, "review_url": decision.review_url})
        await gate.spend(decision)
    except NotPermitted as refusal:
        return refusal.for_model
    print(f"Refunded {amount} on order {order}.")
    await gate.report(decision)
    return "Refunded."


async def answer(review: dict) -> bool | ToolDenied:
    print(f"Waiting at {review['review_url']}", flush=True)
    try:
        decision = await gate.wait(review["thread_id"])
        if decision.status != "approved":
            await gate.spend(decision)  # It raises with the reviewer's words, and closes the thread.
    except NotPermitted as refusal:
        return ToolDenied(refusal.for_model)
    return True


async def run(model, prompt: str) -> str:
    task = f"refund-{uuid.uuid4().hex}"
    result = await agent.run(prompt, model=model, deps=task)
    while isinstance(paused := result.output, DeferredToolRequests):
        # The messages can be saved here, for another process to take the run up.
        answers = {call.tool_call_id: await answer(paused.metadata[call.tool_call_id]) for call in paused.approvals}
        results = DeferredToolResults(approvals=answers)
        result = await agent.run(
            model=model, deps=task, message_history=result.all_messages(), deferred_tool_results=results
        )
    return result.output


if __name__ == "__main__":
    print(asyncio.run(run(sys.argv[1], sys.argv[2])))
