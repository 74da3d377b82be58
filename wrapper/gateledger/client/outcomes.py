"""What the client hands to callbacks, and what it raises."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Proposal:
    """A call under review. Its thread_id and arguments are all that resuming it needs."""

    thread_id: str
    task_id: str
    arguments: dict[str, Any]
    message: str | None = None
    """The reviewer's, when changes were requested."""


class NotPermitted(Exception):
    """The function did not run."""

    def __init__(self, reason: str, thread_id: str | None = None) -> None:
        super().__init__(reason)
        self.thread_id = thread_id


class Rejected(NotPermitted):
    """Policy or a person said no, the thread ended undecided, or its approval is used up."""


class AnotherCall(Rejected):
    """A resumed thread is about some other call, and was left as it is."""


class TimedOut(NotPermitted):
    """Nobody answered in time. The thread is still open, and can be resumed."""


class GateError(NotPermitted):
    """The gate was unreachable, refused the request, or gave an answer that could not be trusted."""
