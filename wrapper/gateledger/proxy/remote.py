"""An MCP server at a URL, over streamable HTTP. A message is posted once, and never again."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass

import httpx
from httpx_sse import EventSource

from gateledger.asking.address import proxy_for
from gateledger.client.drivers import http_options
from gateledger.proxy import messages, routing
from gateledger.proxy.messages import Id, Message, part
from gateledger.proxy.stdio import Log

_ACCEPT = {"Accept": "application/json, text/event-stream"}


@dataclass
class _Stream:
    """The answers to one message, which may come over several connections."""

    request: Message
    answered: bool = False
    last_event_id: str = ""
    retry_seconds: float = 1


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
            if "Mcp-Session-Id" in self._session:
                with suppress(httpx.HTTPError):
                    await self._http.delete(self._url, headers=self._session, timeout=1)
            await self._http.aclose()
        return 0

    async def _dispatch(self, line: bytes) -> None:
        """Requests run side by side. The handshake and other messages are waited for, which keeps them in order."""
        message = messages.skim(line)
        method, request_id = message.get("method"), messages.request_id(message)
        if method == "initialize":
            self._session = {}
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
            if self._listening:
                self._listening.cancel()
            self._listening = asyncio.create_task(self._listen())

    async def _post(self, message: Message, line: bytes) -> None:
        stream, request_id = _Stream(message), messages.request_id(message)
        try:
            headers = self._session | routing.headers_for(message, self._input_schemas)
            trouble = await self._exchange("POST", headers | {"Content-Type": "application/json"}, line, stream)
            while request_id is not None and not stream.answered and stream.last_event_id and not trouble:
                await asyncio.sleep(stream.retry_seconds)
                trouble = await self._resume(stream)
        except Exception as bug:
            trouble = f"gateledger proxy failed: {bug!r}"
        if request_id is not None and not stream.answered:
            text = trouble or "The MCP server ended its reply without an answer. It may have acted on the request."
            self._deliver(messages.error(request_id, messages.INTERNAL_ERROR, text))
        elif trouble and request_id is None:
            self._log.say(trouble)

    async def _listen(self) -> None:
        """For what the server says unasked. One that has nothing to say answers 405."""
        stream = _Stream({})
        while not await self._resume(stream):
            await asyncio.sleep(stream.retry_seconds)

    async def _resume(self, stream: _Stream) -> str | None:
        place = {"Last-Event-ID": stream.last_event_id} if stream.last_event_id else {}
        return await self._exchange("GET", self._session | place, None, stream)

    async def _exchange(self, verb: str, headers: dict[str, str], body: bytes | None, stream: _Stream) -> str | None:
        """Deliver what one HTTP request brings. Gives what went wrong, if anything did."""
        try:
            async with self._http.stream(verb, self._url, headers=headers, content=body) as response:
                if stream.request.get("method") == "initialize" and "Mcp-Session-Id" in response.headers:
                    self._session["Mcp-Session-Id"] = response.headers["Mcp-Session-Id"]
                if response.is_success and "text/event-stream" in response.headers.get("Content-Type", ""):
                    with suppress(httpx.TransportError):  # A stream that breaks is resumed like one that ends.
                        await self._follow(response, stream)
                    return None
                text = await response.aread()
        except httpx.HTTPError as error:
            return f"The MCP server did not answer: {error!r}"

        answer, request_id = messages.skim(text), messages.request_id(stream.request)
        if request_id is not None and messages.response_id(answer) == request_id:
            self._receive(text, stream)
        elif verb == "GET" or not response.is_success:
            said = part(answer, "error").get("message") or response.headers.get("Location") or response.reason_phrase
            return f"The MCP server answered HTTP {response.status_code}: {said}"
        return None

    async def _follow(self, response: httpx.Response, stream: _Stream) -> None:
        async for event in EventSource(response).aiter_sse():
            stream.last_event_id = event.id or stream.last_event_id
            if event.retry is not None:
                stream.retry_seconds = max(event.retry / 1000, 0.1)
            if event.event == "message" and event.data:
                self._receive(event.data.encode(), stream)
            if stream.answered:
                return

    def _receive(self, text: bytes, stream: _Stream) -> None:
        message, request_id = messages.skim(text), messages.request_id(stream.request)
        if request_id is not None and messages.response_id(message) == request_id:
            stream.answered, result = True, part(message, "result")
            if stream.request["method"] == "initialize" and isinstance(result.get("protocolVersion"), str):
                self._session["MCP-Protocol-Version"] = result["protocolVersion"]
            elif stream.request["method"] == "tools/list":
                self._input_schemas |= {tool["name"]: part(tool, "inputSchema") for tool in messages.tools_in(result)}
        self._deliver(messages.one_line(text))
