"""The proxy's own three streams. Threads serve them, since they may be pipes, sockets, files or terminals."""

import asyncio
import os
import queue
import threading
from collections.abc import Callable
from contextlib import suppress

from gateledger.proxy.messages import LONGEST_LINE


def read_input(on_line: Callable[[bytes], None], on_end: Callable[[], None]) -> None:
    """Call back on the running loop, in order. A line past the limit is cut just after it."""
    loop = asyncio.get_running_loop()

    def read() -> None:
        # Not sys.stdin, whose lock the interpreter needs at exit. RuntimeError means that the loop has closed.
        with suppress(RuntimeError):
            with suppress(OSError), open(0, "rb", closefd=False) as stream:
                while line := stream.readline(LONGEST_LINE + 1):
                    loop.call_soon_threadsafe(on_line, line)
                    while len(line) > LONGEST_LINE and not line.endswith(b"\n"):
                        line = stream.readline(LONGEST_LINE + 1)
            loop.call_soon_threadsafe(on_end)

    threading.Thread(target=read, daemon=True).start()


def write_all(descriptor: int, text: bytes) -> None:
    left = memoryview(text)
    while left:
        left = left[os.write(descriptor, left) :]


class Log:
    """Standard error, for the server and for us. When nobody reads it, text is dropped, and nobody waits."""

    def __init__(self) -> None:
        self._queue: queue.Queue[bytes | None] = queue.Queue(maxsize=256)
        self._writer = threading.Thread(target=self._write_out, daemon=True)
        self._writer.start()

    def write(self, text: bytes | None) -> None:
        with suppress(queue.Full):
            self._queue.put_nowait(text)

    def say(self, sentence: str) -> None:
        self.write(f"gateledger: {sentence}\n".encode(errors="backslashreplace"))

    def close(self) -> None:
        self.write(None)
        self._writer.join(timeout=1)

    def _write_out(self) -> None:
        with suppress(OSError):
            while (text := self._queue.get()) is not None:
                write_all(2, text)
