"""Takes one proposed call through the gate, up to the moment that it may run."""

import copy
import time
import uuid
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from gateledger.client.outcomes import AnotherCall, GateError, NotPermitted, Proposal, Rejected, TimedOut
from gateledger.client.transport import Transport, exact

OnChanges = Callable[[Proposal], Mapping[str, Any] | None]
OnPending = Callable[[Proposal], object]
Subject = Callable[[dict[str, Any]], str]


@dataclass
class Negotiation:
    transport: Transport
    tool_name: str
    subject: Subject
    # A private copy, so that what runs is what was approved, whatever the caller does meanwhile.
    arguments: dict[str, Any]
    task_id: str
    details: dict[str, Any]
    defaults: Callable[[], dict[str, Any]]
    on_changes: OnChanges | None
    on_pending: OnPending | None
    deadline: float
    thread_id: str | None

    def obtain_permission(self) -> None:
        """Return only when `arguments` may run now."""
        try:
            self._negotiate()
        except NotPermitted as refusal:
            refusal.thread_id = self.thread_id
            raise

    def log(self, event_type: str, summary: str, payload: dict[str, Any]) -> dict[str, Any]:
        return self._post_to_task("events", {"event_type": event_type, "event_summary": summary, "payload": payload})

    def _negotiate(self) -> None:
        # An "allow" counts only as the direct answer to these very arguments. One seen by polling is for
        # whichever revision came last.
        decision, direct = (self._resume(self.thread_id), False) if self.thread_id else (self._request(), True)
        while True:
            status = decision.get("status")
            if status == "allow" and direct:
                return
            if status == "approved":
                self._validate(decision)
                return
            if status == "pending_review":
                decision, direct = self._wait(decision), False
            elif status == "changes_requested":
                decision, direct = self._revise(decision), True
            elif status in ("reject", "rejected"):
                raise Rejected(_explanation(decision))
            elif status == "allow":
                raise Rejected("Policy allowed a revision of this thread, which may have run already. Ask again.")
            else:
                raise GateError(f"The gate answered with the unknown status {status!r}.")

    def _request(self) -> dict[str, Any]:
        call = {"tool_name": self.tool_name, "subject": self.subject(self.arguments), "payload": self.arguments}
        return self._post_to_task("requests", self.details | call)

    def _resume(self, thread_id: str) -> dict[str, Any]:
        decision = self.transport.poll(thread_id, 0)
        self.task_id = _text(decision, "task_id")
        # A decision does not repeat the payload, so other arguments show only when the token is validated.
        if (asked_for := _text(decision, "tool_name")) != self.tool_name:
            raise AnotherCall(f"{thread_id} is about the tool {asked_for!r}, and not {self.tool_name!r}.")
        return decision

    def _wait(self, decision: dict[str, Any]) -> dict[str, Any]:
        proposal = self._proposal(decision)
        if self.on_pending:
            self.on_pending(proposal)
        while decision.get("status") == "pending_review":
            asked_at = time.monotonic()
            if asked_at >= self.deadline:
                raise TimedOut(f"Nobody answered {proposal.thread_id} in time.")
            decision = self.transport.poll(proposal.thread_id, min(25, self.deadline - asked_at))
            if decision.get("status") == "pending_review":  # A server that does not hold the call is not hammered.
                time.sleep(max(0, min(asked_at + 1, self.deadline) - time.monotonic()))
        return decision

    def _revise(self, decision: dict[str, Any]) -> dict[str, Any]:
        proposal = self._proposal(decision)
        revised = self.on_changes(proposal) if self.on_changes else None
        if revised is None:
            # Otherwise the thread would sit in the reviewers' inbox, waiting for a revision that never comes.
            self.transport.post(f"/api/agent/threads/{_segment(proposal.thread_id)}/cancel", {})
            raise Rejected(_explanation(decision))

        # An argument that the revision drops would take its default unseen, so the default is proposed too.
        dropped = {name: value for name, value in self.defaults().items() if name in self.arguments}
        self.arguments = copy.deepcopy(dropped | dict(revised))
        revision = {
            "revision_id": f"rev-{uuid.uuid4().hex[:8]}",
            "base_revision_id": _text(decision, "revision_id"),
            "tool_name": self.tool_name,
            "subject": self.subject(self.arguments),
            "request_payload": self.arguments,
        }
        return self.log(f"revision.{self.task_id}.{self.thread_id}", "Revised after feedback.", {"revision": revision})

    def _validate(self, decision: dict[str, Any]) -> None:
        if decision.get("next_action") == "stop":
            raise Rejected(_explanation(decision))
        call = {"tool_name": self.tool_name, "payload": exact(self.arguments)}
        proof = {"task_id": self.task_id, "signature": _text(decision, "approval_token")}
        answer = self.transport.post("/api/agent/approvals/validate", proof | call)
        if answer.get("valid") is not True or any(answer.get(name) != value for name, value in call.items()):
            raise GateError("The gate did not confirm the approval of this exact call.")

    def _proposal(self, decision: dict[str, Any]) -> Proposal:
        self.thread_id = _text(decision, "thread_id")
        return Proposal(self.thread_id, self.task_id, copy.deepcopy(self.arguments), decision.get("message"))

    def _post_to_task(self, collection: str, body: dict[str, Any]) -> dict[str, Any]:
        return self.transport.post(f"/api/agent/tasks/{_segment(self.task_id)}/{collection}", body)


def _segment(name: str) -> str:
    return quote(name, safe="").replace(".", "%2E")  # A task named ".." is not a step up.


def _text(decision: dict[str, Any], field: str) -> str:
    value = decision.get(field)
    if not isinstance(value, str) or not value:
        raise GateError(f"The gate's answer has no {field}.")
    return value


def _explanation(decision: dict[str, Any]) -> str:
    return " ".join(str(decision[field]) for field in ("reason", "message") if decision.get(field)) or "Rejected."
