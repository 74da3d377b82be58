"""uvicorn's fast HTTP parser, with the limit that it lacks: it would buffer a URL or a header without end."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

MAX_HEAD = 64 * 1024


class BoundedHead(HttpToolsProtocol):
    _head_bytes: int | None = 0  # None while a body is read.

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        if (self._head_bytes or 0) > MAX_HEAD and not self.transport.is_closing():
            self.send_400_response("The URL and headers are larger than the limit of 64 KiB.")

    def on_headers_complete(self) -> None:
        self._head_bytes = None
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()
