"""An MCP server at a URL, over streamable HTTP. A message that the server may have acted on is never posted again."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import httpx
from httpx_sse import EventSource

from gateledger.asking.address import proxy_for
from gateledger.asking.calls import random_name
from gateledger.client.drivers import http_options
from gateledger.proxy import messages, routing
from gateledger.proxy.messages import Id, Message, part
from gateledger.proxy.stdio import Log

_ACCEPT = {"Accept": "application/json, text/event-stream"}
_SESSION_ID = "Mcp-Session-Id"
# None is for no answer. 409 comes from a server that has yet to notice that the last stream broke.
_PASSING_TROUBLE = (None, 408, 409, 429, 500, 502, 503, 504)
_TRIES_TO_RESUME = 5
_LONGEST_PAUSE = 30
_SECONDS_TO_RENEW = 30
_UNANSWERED = "The MCP server ended its reply without an answer. It may have acted on the request."


@dataclass
class _Stream:
    """The answers to one message, which may come over several connections."""

    request: Message
    session: dict[str, str]
    """The headers of the session that it belongs to. A handshake fills them in."""
    is_ours: bool = False
    """The proxy made the request, so its answer is not for the client."""
    answer: Message | None = None
    has_opened: bool = False
    last_event_id: str = ""
    retry_seconds: float = 1
    failures: int = 0

    async def pause(self) -> None:
        await asyncio.sleep(max(self.retry_seconds, min(self.retry_seconds * 2**self.failures / 2, _LONGEST_PAUSE)))


class _Trouble(NamedTuple):
    text: str
    status: int | None = None
    ends_session: bool = False


class RemoteServer:
    def __init__(self, url: str, headers: Mapping[str, str], log: Log) -> None:
        self._url, self._log = url, log
        self._http = httpx.AsyncClient(
            headers=_ACCEPT | dict(headers),
            timeout=httpx.Timeout(None, connect=30),
            **http_options(url, proxy_for(url)),
        )
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._session: dict[str, str] = {}
        self._hello: Message = {}
        self._settings: dict[str, Message] = {}
        self._renewing = asyncio.Lock()
        self._input_schemas: dict[str, Message] = {}
        self._requests: dict[Id, asyncio.Task[None]] = {}
        self._listening: asyncio.Task[None] | None = None

    def send(self, line: bytes) -> None:
        self._outbox.put_nowait(line)

    def hang_up(self) -> None:
        self._outbox.put_nowait(None)

    async def serve(self, deliver: Callable[[bytes], None]) -> int:
        self._deliver = deliver
        try:
            while (line := await self._outbox.get()) is not None:
                await self._dispatch(line)
            await asyncio.gather(*self._requests.values(), return_exceptions=True)
        finally:
            for task in filter(None, [self._listening, *self._requests.values()]):
                task.cancel()
            if _SESSION_ID in self._session:
                with suppress(httpx.HTTPError):
                    await self._http.delete(self._url, headers=self._session, timeout=1)
            await self._http.aclose()
        return 0

    async def _dispatch(self, line: bytes) -> None:
        """Requests run side by side. The handshake and other messages are waited for, which keeps them in order."""
        message = messages.skim(line)
        method, request_id = message.get("method"), messages.request_id(message)
        if method == "initialize":
            self._session, self._hello, self._settings = {}, part(message, "params"), {}
        elif request_id is not None:
            task = self._requests[request_id] = asyncio.create_task(self._post(message, line))
            task.add_done_callback(lambda _: self._requests.pop(request_id, None))
            return
        elif (cancelled := messages.cancelled_id(message)) is not None:
            if cancelled in self._requests:
                self._requests[cancelled].cancel()
            if not self._session:  # Without a handshake, closing the request's connection is all that cancels it.
                return

        await self._post(message, line)
        if method == "notifications/initialized":
            self._start_listening()

    async def _post(self, message: Message, line: bytes) -> None:
        stream, request_id = _Stream(message, self._session), messages.request_id(message)
        try:
            trouble = await self._send(stream, line)
            # A server that does not know the session has not taken the message. Only a request still means something
            # in the next session.
            if trouble and trouble.ends_session and await self._renew(stream.session) and request_id is not None:
                stream = _Stream(message, self._session)
                trouble = await self._send(stream, line)
            if request_id is not None and not trouble:
                await self._await_answer(stream)
        except Exception as bug:
            trouble = _Trouble(f"gateledger proxy failed: {bug!r}")
        if request_id is not None and stream.answer is None:
            self._deliver(messages.error(request_id, messages.INTERNAL_ERROR, trouble.text if trouble else _UNANSWERED))
        elif trouble and request_id is None:
            self._log.say(trouble.text)

    async def _await_answer(self, stream: _Stream) -> None:
        while stream.answer is None and stream.last_event_id and stream.failures < _TRIES_TO_RESUME:
            await stream.pause()
            if (trouble := await self._resume(stream)) and trouble.status not in _PASSING_TROUBLE:
                return

    async def _renew(self, ended: dict[str, str]) -> bool:
        """Replace a session that the server has ended, set up as the client had it. Says whether that worked."""
        async with self._renewing:
            if self._session is not ended:
                return True
            session: dict[str, str] = {}
            with suppress(TimeoutError):
                async with asyncio.timeout(_SECONDS_TO_RENEW):
                    if "result" not in await self._ask(session, "initialize", self._hello):
                        return False
                    await self._send(_Stream({}, session), messages.line_of(method="notifications/initialized"))
                    for request in list(self._settings.values()):
                        await self._ask(session, request["method"], part(request, "params"))
                self._session = session
                self._log.say("The MCP server ended its session, so a new one was started.")
                self._start_listening()
            return self._session is session

    async def _ask(self, session: dict[str, str], method: str, params: Message) -> Message:
        request = {"id": random_name("gateledger"), "method": method, "params": params}
        stream = _Stream(request, session, is_ours=True)
        if not await self._send(stream, messages.line_of(**request)):
            await self._await_answer(stream)
        return stream.answer or {}

    def _start_listening(self) -> None:
        if self._listening:
            self._listening.cancel()
        self._listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        """For what the server says unasked. One that has nothing to say answers 405, or 404 for want of a route."""
        stream = _Stream({}, self._session)
        while True:
            trouble = await self._resume(stream)
            if trouble and trouble.ends_session and stream.has_opened:
                if await self._renew(stream.session):
                    return
            elif trouble and trouble.status not in _PASSING_TROUBLE:
                return
            await stream.pause()

    async def _send(self, stream: _Stream, line: bytes) -> _Trouble | None:
        headers = routing.headers_for(stream.request, self._input_schemas) | {"Content-Type": "application/json"}
        return await self._exchange("POST", headers, line, stream)

    async def _resume(self, stream: _Stream) -> _Trouble | None:
        place = {"Last-Event-ID": stream.last_event_id} if stream.last_event_id else {}
        trouble = await self._exchange("GET", place, None, stream)
        stream.failures = min(stream.failures + 1, 10) if trouble else 0
        return trouble

    async def _exchange(
        self, verb: str, headers: dict[str, str], body: bytes | None, stream: _Stream
    ) -> _Trouble | None:
        """Deliver what one HTTP request brings. Gives what went wrong, if anything did."""
        headers = stream.session | headers
        try:
            async with self._http.stream(verb, self._url, headers=headers, content=body) as response:
                if stream.request.get("method") == "initialize" and _SESSION_ID in response.headers:
                    stream.session[_SESSION_ID] = response.headers[_SESSION_ID]
                if response.is_success and "text/event-stream" in response.headers.get("Content-Type", ""):
                    stream.has_opened = True
                    with suppress(httpx.TransportError):  # A stream that breaks is resumed like one that ends.
                        await self._follow(response, stream)
                    return None
                text = await response.aread()
        except httpx.HTTPError as error:
            return _Trouble(f"The MCP server did not answer: {error!r}")

        answer, request_id = messages.skim(text), messages.request_id(stream.request)
        ends_session = response.status_code == 404 and _SESSION_ID in headers
        if request_id is not None and messages.response_id(answer) == request_id and not ends_session:
            self._receive(text, stream)
        elif verb == "GET" or not response.is_success:
            said = part(answer, "error").get("message") or response.headers.get("Location") or response.reason_phrase
            return _Trouble(
                f"The MCP server answered HTTP {response.status_code}: {said}", response.status_code, ends_session
            )
        return None

    async def _follow(self, response: httpx.Response, stream: _Stream) -> None:
        async for event in EventSource(response).aiter_sse():
            stream.last_event_id = event.id or stream.last_event_id
            if event.retry is not None:
                stream.retry_seconds = max(event.retry / 1000, 0.1)
            if event.event == "message" and event.data:
                self._receive(event.data.encode(), stream)
            if stream.answer is not None:
                return

    def _receive(self, text: bytes, stream: _Stream) -> None:
        message, request_id = messages.skim(text), messages.request_id(stream.request)
        if request_id is not None and messages.response_id(message) == request_id:
            stream.answer = message
            if "result" in message:
                self._learn(stream, part(message, "result"))
            if stream.is_ours:
                return
        self._deliver(messages.one_line(text))

    def _learn(self, stream: _Stream, result: Message) -> None:
        """Keep what later requests need, and what a new session would have to be told again."""
        subscription = f"to {part(stream.request, 'params').get('uri')}"
        match stream.request["method"]:
            case "initialize" if isinstance(result.get("protocolVersion"), str):
                stream.session["MCP-Protocol-Version"] = result["protocolVersion"]
            case "tools/list":
                self._input_schemas |= {tool["name"]: part(tool, "inputSchema") for tool in messages.tools_in(result)}
            case "logging/setLevel":
                self._settings["level"] = stream.request
            case "resources/subscribe":
                self._settings[subscription] = stream.request
            case "resources/unsubscribe":
                self._settings.pop(subscription, None)
