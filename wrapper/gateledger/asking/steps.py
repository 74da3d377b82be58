"""What the state machine asks of its driver, and what it is told in return."""

from collections.abc import Callable, Generator
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class Exchange(NamedTuple):
    """Make one HTTP request, and follow no redirect. The answer is a Reply or, after `seconds` at most, a Silence."""

    method: str
    url: str
    body: bytes | None
    seconds: float


class Reply(NamedTuple):
    status: int
    body: bytes


class Silence(NamedTuple):
    """No whole reply came. The request may have taken effect all the same."""

    cause: str


class Pause(NamedTuple):
    seconds: float


class Consult(NamedTuple):
    """Call the user's own code, which only an asynchronous driver can await. The answer is its result."""

    callback: Callable[[], object]


Step = Exchange | Pause | Consult
Steps = Generator[Step, Any, T]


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
