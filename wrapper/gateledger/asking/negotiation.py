"""Takes one proposed call through the gate, up to the moment that it may run."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from gateledger.asking import exact_json
from gateledger.asking.api import Api
from gateledger.asking.calls import Call, Decision, random_name
from gateledger.asking.outcomes import (
    AnotherCall,
    ChangesRequested,
    GateError,
    Lapsed,
    NotPermitted,
    Rejected,
    StillWaiting,
    Stopped,
    TimedOut,
)
from gateledger.asking.steps import Consult, Pause, Steps


class Negotiation:
    def __init__(self, api: Api, call: Call, thread_id: str | None = None) -> None:
        """With a thread_id it resumes that thread, and asks nothing anew."""
        self._api = api
        self._unanswered = False
        self.call = call.replace(details={"idempotency_key": random_name("ask"), **call.details})
        self.thread_id = thread_id

    def obtain_permission(
        self,
        timeout: float | None,
        on_pending: Callable[[Decision], object] | None = None,
        revision: Callable[[Decision], Steps[Call | None]] | None = None,
    ) -> Steps[Decision]:
        """Return only when `call`, which a revision replaces, may run now."""
        deadline = deadline_in(self._api, timeout)
        try:
            decision = yield from (self._resume(self.thread_id) if self.thread_id else self._ask())
            while True:
                if decision.pending and not decision.paused:
                    self.thread_id = decision.required("thread_id")
                    if on_pending:
                        yield Consult(partial(on_pending, decision))
                    decision = yield from wait(self._api, decision, deadline)
                if decision.paused or not (decision.status == "changes_requested" and revision):
                    break
                if (revised := (yield from revision(decision))) is None:
                    break
                self.call = revised
                decision = yield from self._api.revise(decision, revised)
            yield from spend(self._api, decision, self.call)
        except NotPermitted as refusal:
            refusal.thread_id = self.thread_id
            raise
        return decision

    def abandon(self) -> Steps[None]:
        """Withdraw the call, after obtain_permission was broken off at any step."""
        if self._unanswered:  # The request may have opened a thread. Its replay names that.
            yield from self._ask()
        if self.thread_id:
            yield from self._api.cancel(self.thread_id)

    def log(self, event_type: str, what_happened: str) -> Steps[None]:
        yield from self._api.log(self.call, self.thread_id, event_type, f"{self.call.tool_name} {what_happened}.")

    def _ask(self) -> Steps[Decision]:
        self._unanswered = True
        decision = yield from self._api.ask(self.call)
        self._unanswered, self.thread_id = False, decision.thread_id
        return decision

    def _resume(self, thread_id: str) -> Steps[Decision]:
        decision = yield from self._api.look(thread_id, None)
        self.call = self.call.replace(task_id=decision.required("task_id"))
        # A decision does not repeat the payload, so other arguments show only when the token is validated.
        if (asked_for := decision.required("tool_name")) != self.call.tool_name:
            raise AnotherCall(f"{thread_id} is about the tool {asked_for!r}, and not {self.call.tool_name!r}.")
        return decision


def deadline_in(api: Api, timeout: float | None) -> float:
    return math.inf if timeout is None else api.clock() + timeout


def wait(api: Api, decision: Decision, deadline: float) -> Steps[Decision]:
    """The decision once a person has answered, or as it stands at the deadline or at a pause."""
    while decision.pending and not decision.paused and (asked_at := api.clock()) < deadline:
        polled = yield from api.poll(decision.required("thread_id"), decision.call, deadline - asked_at)
        decision = polled or decision
        if decision.pending and not decision.paused:  # A server that does not hold the call is not hammered.
            yield Pause(max(0, min(asked_at + (1 if polled else 5), deadline) - api.clock()))
    return decision


def spend(api: Api, decision: Decision, call: Call) -> Steps[None]:
    """Turn a decision into permission for this very call, or raise. Every way to running a call leads through here."""
    thread_id, rejoins = decision.thread_id, call.details.get("rejoin")
    said = " ".join(str(part) for part in (decision.reason, decision.message, *decision.comments) if part)
    match decision.status:
        case _ if decision.paused:
            raise Stopped(decision.required("reason"), thread_id)
        case "allow" if decision.next_action == "stop":
            raise Rejected(said, thread_id)
        case "allow" if decision.call is None:
            raise Rejected(
                "Policy allowed a revision of this thread, which may have run already. Ask again.", thread_id
            )
        case "allow":
            if not (decision.call and exact_json.same(decision.call.payload, call.payload)):
                raise AnotherCall("These are not the arguments that policy allowed.", thread_id)
        case "approved" | "rejected" if decision.next_action == "stop":
            raise Lapsed(said, thread_id)
        case "approved":
            yield from api.validate(decision.required("approval_token"), call)
        case "pending_review":
            kind = StillWaiting if rejoins else TimedOut
            raise kind(f"Nobody answered {thread_id} in time. A person can answer at {decision.review_url}", thread_id)
        case "changes_requested":
            # Otherwise the thread would sit in the reviewers' inbox, waiting for a revision that never comes.
            with suppress(GateError):
                yield from (api.acknowledge if rejoins else api.cancel)(decision.required("thread_id"))
            raise ChangesRequested(said, thread_id)
        case "reject" if decision.next_action == "stop":
            raise Stopped(said or "Rejected.", thread_id)
        case "reject" | "rejected":
            if rejoins and thread_id:
                yield from api.acknowledge(thread_id)
            raise Rejected(said or "Rejected.", thread_id)
        case unknown:
            raise GateError(f"The gate answered with the unknown status {unknown!r}.", thread_id)
