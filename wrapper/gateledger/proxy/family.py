"""Keeps together all that a command starts. A launcher such as npx does not pass a signal on to its server."""

import os
import signal
import subprocess
import sys
from asyncio.subprocess import Process
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl
    import termios

# Its input ends when the proxy does, even by a signal that cannot be caught.
_LEADER = """
import os, signal
signal.signal(signal.SIGTERM, signal.SIG_IGN)
os.read(0, 1)
os.killpg(0, signal.SIGKILL)
"""


@contextmanager
def process_group() -> Iterator[int | None]:
    """A group to start a process in, which does not outlive the proxy. Windows has none."""
    if sys.platform == "win32":
        yield None
    else:
        command = [sys.executable, "-I", "-S", "-c", _LEADER]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, process_group=0) as leader:
            yield leader.pid


def leave_terminal() -> None:
    """Run in a new member of the group. A prompt then fails, where reading the terminal would suspend the group."""
    with suppress(OSError), Path("/dev/tty").open("rb", buffering=0) as terminal:
        fcntl.ioctl(terminal, termios.TIOCNOTTY)


def stop(process: Process, group: int | None, *, by_force: bool) -> None:
    # macOS refuses a signal to a group in which all have ended.
    with suppress(ProcessLookupError, PermissionError):
        if group:
            os.killpg(group, signal.SIGKILL if by_force else signal.SIGTERM)
    with suppress(ProcessLookupError):
        if by_force:  # It may have left the group.
            process.kill()
