"""What the proxy needs of the MCP server behind it."""

from collections.abc import Callable
from typing import Protocol


class Server(Protocol):
    async def serve(self, deliver: Callable[[bytes], None]) -> int:
        """Hand each of its lines to `deliver` until it ends, and give its exit status. Cancelling this stops it."""

    def send(self, line: bytes) -> None:
        """It does not wait, so that a busy server cannot keep the proxy from hearing of a cancellation."""

    def hang_up(self) -> None:
        """No more will be sent. The server may finish what it has."""
