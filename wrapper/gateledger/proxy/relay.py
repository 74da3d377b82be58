"""Passes messages both ways, and holds each tool call until the gate permits it."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Protocol

from gateledger.asking import exact_json
from gateledger.asking.api import Api
from gateledger.asking.calls import Call, Decision, refuse_host_fields, subject_of
from gateledger.asking.negotiation import Negotiation
from gateledger.asking.outcomes import GateError, NotPermitted
from gateledger.asking.steps import Steps
from gateledger.proxy import messages
from gateledger.proxy.messages import Id, Message, part
from gateledger.proxy.patience import Patience, client_name, patience_of

_SECONDS_TO_CONTINUE = 600


class Driver(Protocol):
    async def run(self, steps: Steps[object]) -> object: ...


@dataclass(frozen=True)
class Settings:
    name: str
    task_id: str
    wait: float | None
    """None leaves it to what is known of the client."""


class Ends(NamedTuple):
    """Where lines go. None of these waits."""

    client: Callable[[bytes], None]
    server: Callable[[bytes], None]
    log: Callable[[str], None]


class _Held(NamedTuple):
    message: Message
    negotiation: Negotiation
    task: asyncio.Task[None]


class _Unfinished(NamedTuple):
    """A permitted call whose server asked for more input. The client sends it again, with that input."""

    negotiation: Negotiation
    request_state: object
    until: float


class Relay:
    def __init__(self, settings: Settings, api: Api, driver: Driver, to: Ends) -> None:
        self._settings, self._api, self._driver, self._to = settings, api, driver, to
        self._client: object = None
        self._held: dict[Id, _Held] = {}
        self._running: dict[Id, Negotiation] = {}
        self._unfinished: list[_Unfinished] = []
        self._tasks: set[asyncio.Task[None]] = set()
        self._open = True

    def from_client(self, line: bytes) -> None:
        if not (self._open and line.strip()):
            return
        try:
            message = messages.from_client(line)
        except ValueError as cause:
            text = f"gateledger proxy cannot read this message with certainty, and did not pass it on. {cause}."
            code = messages.PARSE_ERROR if isinstance(cause, exact_json.NotJson) else messages.INVALID_REQUEST
            self._to.client(messages.error(messages.request_id(messages.skim(line)), code, text))
            return

        self._client = client_name(message) or self._client
        line, cancelled = messages.one_line(line), messages.cancelled_id(message)
        if message.get("method") == "tools/call":
            self._hold(message, line)
        elif cancelled in self._held:
            self._held.pop(cancelled).task.cancel()  # The server never heard of it. Its thread stays open.
        else:
            self._to.server(line)
            if cancelled in self._running:
                self._log(self._running.pop(cancelled), "tool.failed", "was cancelled after it started")

    def from_server(self, line: bytes) -> None:
        self._to.client(line)
        response = messages.skim(line) if self._running else {}
        if (answered := messages.response_id(response)) not in self._running:
            return
        negotiation, result = self._running.pop(answered), part(response, "result")
        if "result" not in response or result.get("isError"):
            self._log(negotiation, "tool.failed", "failed")
        elif result.get("resultType") == "input_required":
            until = self._api.clock() + _SECONDS_TO_CONTINUE
            self._unfinished.append(_Unfinished(negotiation, result.get("requestState"), until))
        elif "task" in result or result.get("resultType") == "task":
            self._log(negotiation, "tool.started", "started as a task of the server")
        else:
            self._log(negotiation, "tool.succeeded", "ran")

    def close(self, cause: str) -> None:
        """Nothing more reaches the server."""
        self._open = False
        for held_id in list(self._held):
            self._let_go(held_id, cause)

    async def finish(self) -> None:
        """Once the server has ended, log what is still to be logged."""
        while self._running:
            self._log(self._running.popitem()[1], "tool.failed", "had not answered when its server ended")
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=5)

    def _hold(self, message: Message, line: bytes) -> None:
        call_id, params = message["id"], message["params"]
        if call_id in self._held or call_id in self._running:
            self._to.client(messages.error(call_id, messages.INVALID_REQUEST, "Another call in progress has this id."))
            return
        tool_name, payload = f"{self._settings.name}.{params['name']}", params.get("arguments") or {}
        call = Call(self._settings.task_id, tool_name, subject_of(tool_name, payload), payload, {"rejoin": True})
        if continued := self._continued(call, params):
            self._pass_on(call_id, line, continued)
        else:
            negotiation, patience = Negotiation(self._api, call), patience_of(self._client, self._settings.wait)
            deciding = self._start(self._decide(call_id, line, negotiation, patience))
            self._held[call_id] = _Held(message, negotiation, deciding)

    async def _decide(self, call_id: Id, line: bytes, negotiation: Negotiation, patience: Patience) -> None:
        (wait, limit), refusal = patience, None
        try:
            refuse_host_fields(negotiation.call.payload)
            async with asyncio.timeout(limit):
                await self._driver.run(negotiation.obtain_permission(wait, partial(self._on_pending, call_id)))
        except NotPermitted as said:
            refusal = said
        except TimeoutError:
            refusal = GateError(f"The gate did not answer within {limit:g} seconds.")
        except Exception as bug:
            refusal = GateError(f"gateledger proxy failed: {bug!r}")

        # Nothing is awaited from here on, so a call that is still held now is still wanted when it is passed on.
        if (held := self._held.get(call_id)) and held.negotiation is negotiation:
            del self._held[call_id]
            if refusal is None:
                self._pass_on(call_id, line, negotiation)
            else:
                self._to.client(messages.refusal(held.message, refusal.for_model))

    def _on_pending(self, call_id: Id, decision: Decision) -> None:
        self._to.log(f"Waiting for a person to answer at {decision.review_url}")
        # A client may give up on a call without saying so. Its repeat must get the approval, not the forgotten call.
        for other_id, other in list(self._held.items()):
            if other_id != call_id and other.negotiation.thread_id == decision.thread_id:
                self._let_go(other_id, "A repeat of it is waiting for the approval in its place.")

    def _let_go(self, call_id: Id, cause: str) -> None:
        held = self._held.pop(call_id)
        held.task.cancel()
        self._to.client(messages.refusal(held.message, NotPermitted(cause).for_model))

    def _pass_on(self, call_id: Id, line: bytes, negotiation: Negotiation) -> None:
        self._running[call_id] = negotiation
        self._to.server(line)

    def _continued(self, call: Call, params: Message) -> Negotiation | None:
        """The permitted call that this one only brings input to. Each request for input is good for one of them."""
        self._unfinished = [earlier for earlier in self._unfinished if earlier.until > self._api.clock()]
        if params.get("inputResponses") is None and params.get("requestState") is None:
            return None
        for place, (negotiation, request_state, _) in enumerate(self._unfinished):
            awaited = [negotiation.call.tool_name, negotiation.call.payload, request_state]
            if exact_json.same(awaited, [call.tool_name, call.payload, params.get("requestState")]):
                return self._unfinished.pop(place).negotiation
        return None

    def _log(self, negotiation: Negotiation, event_type: str, what_happened: str) -> None:
        async def log() -> None:
            try:
                await self._driver.run(negotiation.log(event_type, what_happened))
            except NotPermitted as failure:
                self._to.log(f"{negotiation.call.tool_name} {what_happened}. That could not be logged: {failure}")

        self._start(log())

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
