"""What the state machine asks of its driver, and what it is told in return."""

from __future__ import annotations

from collections.abc import Callable, Generator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    T = TypeVar("T")


class Exchange:
    """Make one HTTP request, and follow no redirect. The answer is a Reply or, after `seconds` at most, a Silence."""

    def __init__(self, method: str, url: str, body: bytes | None, seconds: float) -> None:
        self.method = method
        self.url = url
        self.body = body
        self.seconds = seconds


class Reply:
    def __init__(self, status: int, body: bytes) -> None:
        self.status = status
        self.body = body


class Silence:
    """No whole reply came. The request may have taken effect all the same."""

    def __init__(self, cause: str) -> None:
        self.cause = cause


class Pause:
    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class Consult:
    """Call the user's own code, which only an asynchronous driver can await. The answer is its result."""

    def __init__(self, callback: Callable[[], object]) -> None:
        self.callback = callback


Step = Exchange | Pause | Consult
if TYPE_CHECKING:
    Steps = Generator[Step, Any, T]
else:
    Steps = Generator


def drive(steps: Steps[T], exchange: Callable[[Exchange], Reply | Silence], sleep: Callable[[float], object]) -> T:
    """Perform each step in turn, with functions that block."""
    answer: object = None
    while True:
        try:
            step = steps.send(answer)
        except StopIteration as end:
            result: T = end.value
            return result
        if isinstance(step, Exchange):
            answer = exchange(step)
        else:
            answer = sleep(step.seconds) if isinstance(step, Pause) else step.callback()
