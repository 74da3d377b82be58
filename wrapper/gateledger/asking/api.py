"""The gate's routes, each made safe to repeat. Anything but a 200 with a JSON object raises NotPermitted."""

from __future__ import annotations

import time
from collections.abc import Callable
from urllib.parse import quote

from gateledger.asking import exact_json
from gateledger.asking.calls import Call, Decision, random_name
from gateledger.asking.outcomes import AnotherCall, GateError, Lapsed, Rejected, Stopped
from gateledger.asking.steps import Exchange, Pause, Reply, Silence, Steps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LARGEST_BODY = 1024 * 1024
_PASSING_TROUBLE = (429, 502, 503, 504)
_TOKEN_REFUSALS = {"call_mismatch": AnotherCall, "already_used": Lapsed, "expired": Lapsed}


class Api:
    def __init__(
        self,
        url: str,
        *,
        request_timeout: float,
        retry_for: float,
        longest_poll: float = 25,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._longest_poll = longest_poll
        self._url = url
        self._request_timeout = request_timeout
        self._retry_for = retry_for
        self.clock = clock

    def ask(self, call: Call) -> Steps[Decision]:
        """Under an idempotency key, so that asking again after a lost reply opens no second thread."""
        fields = {"tool_name": call.tool_name, "subject": call.subject, "payload": call.payload}
        body = {"idempotency_key": random_name("ask"), **call.details, **fields}
        reply = yield from self._post(f"tasks/{_segment(call.task_id)}/requests", body)
        return Decision(self._read(reply), self._url, call)

    def poll(self, thread_id: str, call: Call | None, wait: float = 0) -> Steps[Decision | None]:
        """None if the gate has no room for one more waiting client, which it says only of a pending thread."""
        wait = min(wait, self._longest_poll)
        url = f"{self._url}/api/agent/decisions?thread_id={_segment(thread_id)}&wait="
        reply = yield Exchange("GET", f"{url}{wait:.3f}", None, wait + self._request_timeout)
        if wait and isinstance(reply, Reply) and reply.status == 429:
            return None
        reply = yield from self._persist(Exchange("GET", f"{url}0", None, self._request_timeout), reply)
        answer = self._read(reply)
        # An "allow" seen by polling is for whichever revision came last.
        return Decision(answer, self._url, None if answer.get("status") == "allow" else call)

    def look(self, thread_id: str, call: Call | None) -> Steps[Decision]:
        decision = yield from self.poll(thread_id, call)
        assert decision is not None
        return decision

    def revise(self, decision: Decision, call: Call) -> Steps[Decision]:
        thread_id, revision_id = decision.required("thread_id"), random_name("rev", 4)
        revision = {
            "revision_id": revision_id,
            "base_revision_id": decision.required("revision_id"),
            "tool_name": call.tool_name,
            "subject": call.subject,
            "request_payload": call.payload,
        }
        body = {
            "event_type": f"revision.{call.task_id}.{thread_id}",
            "event_summary": "Revised after feedback.",
            "payload": {"revision": revision},
        }
        reply = yield from self._post(f"tasks/{_segment(call.task_id)}/events", body)
        if isinstance(reply, Reply) and reply.status == 409:  # Perhaps it arrived before, and the reply was lost.
            current = yield from self.look(thread_id, call)
            if current.required("revision_id") == revision_id:
                current.call = call
                return current
        return Decision(self._read(reply), self._url, call)

    def validate(self, token: str, call: Call) -> Steps[None]:
        """Spend the token. The attempt's id lives only here, so only this attempt can have its answer again."""
        fields = {"tool_name": call.tool_name, "payload": call.payload}
        proof = {"task_id": call.task_id, "signature": token, "attempt_id": random_name("try")}
        answer = self._read((yield from self._post("approvals/validate", proof | fields)))
        if answer.get("valid") is not True or not exact_json.same({name: answer.get(name) for name in fields}, fields):
            raise GateError("The gate did not confirm the approval of this exact call.")

    def cancel(self, thread_id: str) -> Steps[Decision]:
        """A thread that has closed meanwhile is left as it is."""
        reply = yield from self._post(f"threads/{_segment(thread_id)}/cancel", {})
        if isinstance(reply, Reply) and reply.status == 409:
            return (yield from self.look(thread_id, None))
        return Decision(self._read(reply), self._url, None)

    def acknowledge(self, thread_id: str) -> Steps[None]:
        """Say that a person's no was heard, so that a repeat of the call asks afresh. At worst it is heard twice."""
        body = exact_json.dumps({"thread_id": thread_id})
        yield Exchange("POST", f"{self._url}/rpc/acknowledge_decision", body, self._request_timeout)

    def waiting(self, thread_id: str, seconds: int) -> Exchange:
        """Says how much longer someone waits for the answer. Nothing depends on its reply."""
        body = exact_json.dumps({"thread_id": thread_id, "seconds": seconds})
        return Exchange("POST", f"{self._url}/rpc/mark_waiting", body, 2)

    def log(self, call: Call, thread_id: str | None, event_type: str, summary: str) -> Steps[None]:
        """Tried once: a repeat could log it twice, and the call's result should not wait for a stopped gate."""
        payload = {"thread_id": thread_id, "tool_name": call.tool_name}
        body = {"event_type": event_type, "event_summary": summary, "payload": payload}
        self._read((yield self._posting(f"tasks/{_segment(call.task_id)}/events", body)))

    def report(self, outcome: dict[str, Any]) -> Steps[dict[str, Any]]:
        """Tried once, like log."""
        body = exact_json.dumps(outcome)
        return self._read((yield Exchange("POST", f"{self._url}/rpc/report_outcome", body, self._request_timeout)))

    def _posting(self, path: str, body: dict[str, Any]) -> Exchange:
        content = exact_json.dumps(body)
        if len(content) > _LARGEST_BODY:  # The gate would hang up on it, which looks like an outage.
            raise GateError(f"The call is too large for the gate: {len(content):,} bytes, and a payload has 512 KiB.")
        return Exchange("POST", f"{self._url}/api/agent/{path}", content, self._request_timeout)

    def _post(self, path: str, body: dict[str, Any]) -> Steps[Reply | Silence]:
        exchange = self._posting(path, body)
        return (yield from self._persist(exchange, (yield exchange)))

    def _persist(self, exchange: Exchange, reply: Reply | Silence) -> Steps[Reply | Silence]:
        """Ride out a restart: while the reply is one that may pass, try again, for retry_for seconds."""
        deadline, pause = self.clock() + self._retry_for, 0.1
        while _may_pass(reply) and self.clock() < deadline:
            yield Pause(max(0, min(pause, deadline - self.clock())))
            reply, pause = (yield exchange), min(pause * 2, 2)
        return reply

    def _read(self, reply: Reply | Silence) -> dict[str, Any]:
        if isinstance(reply, Silence):
            raise GateError(f"The gate at {self._url} did not answer: {reply.cause}")
        try:
            answer = exact_json.loads(reply.body)
        except ValueError:
            answer = None
        if not isinstance(answer, dict):
            raise GateError(f"The gate at {self._url} answered HTTP {reply.status}, and not with a JSON object.")
        if reply.status == 403 and answer.get("valid") is False:  # The gate worked, and refused a token.
            kind = Stopped if answer.get("paused") else _TOKEN_REFUSALS.get(str(answer.get("reason")), Rejected)
            raise kind(str(answer.get("message")))
        if reply.status != 200:
            raise GateError(f"The gate at {self._url} answered HTTP {reply.status}: {answer.get('message')}")
        return answer


def _may_pass(reply: Reply | Silence) -> bool:
    """A quota is the one 429 that lasts until the next day."""
    return isinstance(reply, Silence) or (reply.status in _PASSING_TROUBLE and b'"over_quota"' not in reply.body)


def _segment(name: str) -> str:
    return quote(name, safe="").replace(".", "%2E")  # A task named ".." is not a step up.
