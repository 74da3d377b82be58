"""uvicorn's fast HTTP parser, with the limits that it lacks: on a head's size, and on a request's time."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD = 64 * 1024
# Above the minute for which load balancers keep a connection that they have opened ahead of need.
REQUEST_SECONDS = 70


class BoundedRequest(HttpToolsProtocol):
    _head_bytes: int | None = 0  # None while a body is read.
    _is_whole = False
    _closing: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_clock()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_clock()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        self._is_whole = False
        super().data_received(data)
        if (self._head_bytes or 0) > MAX_HEAD and not self.transport.is_closing():
            self.send_400_response("The URL and headers are larger than the limit of 64 KiB.")
        # Any byte stops uvicorn's own clock, even the last of a request that was refused before its end.
        if not self._is_whole or self.cycle is None or self.cycle.response_complete:
            self._start_clock()

    def on_message_begin(self) -> None:
        self._is_whole = False
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes, self._is_whole = 0, True
        self._stop_clock()
        super().on_message_complete()

    def _start_clock(self) -> None:
        """One that is running runs on, so that a trickle of bytes gains no time."""
        self._closing = self._closing or self.loop.call_later(REQUEST_SECONDS, self.transport.abort)

    def _stop_clock(self) -> None:
        if self._closing:
            self._closing.cancel()
        self._closing = None
