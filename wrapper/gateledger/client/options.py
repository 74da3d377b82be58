"""The options of both clients, and what their callbacks are given."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypedDict


@dataclass(frozen=True)
class Proposal:
    """A call under review. Its thread_id and arguments are all that resuming it needs."""

    thread_id: str
    task_id: str
    arguments: dict[str, Any]
    message: str | None = None
    """The reviewer's, when changes were requested."""
    review_url: str | None = None
    comments: tuple[str, ...] = ()
    """What people added after changes were requested."""


class Details(TypedDict, total=False):
    """Sent with the request as they are."""

    workflow_name: str
    task_label: str
    preview: str
    summary: str
    risk_level: Literal["low", "medium", "high", "critical"]
    expires_in: int
    idempotency_key: str
    """Asking again with the same one gives the first request's current state."""
    rejoin: bool
    """A call that needs review takes up the task's open thread for the same call, if there is one."""


class AskOptions(Details, total=False):
    subject: str | Callable[[dict[str, Any]], str]
    """One line for the reviewer: a str.format template over the arguments, or a function of them."""
    task_id: str
    exclude: Collection[str]
    """Arguments that the function gets and the gate does not, such as a framework's context."""


class Options(AskOptions, total=False):
    tool_name: str
    """What policy knows the function as. By default, its name."""
    on_changes: Callable[[Proposal], Mapping[str, Any] | Awaitable[Mapping[str, Any] | None] | None]
    """Gives the revised arguments, or None to give up, which cancels the thread."""
    on_pending: Callable[[Proposal], object]
    """Told of each proposal that waits for a person. Save it here, to resume after a restart."""
    timeout: float | None
    """Seconds to wait for people. By default, until the thread expires."""


def check_names(options: Mapping[str, object], known: type) -> None:
    if unknown := options.keys() - known.__annotations__.keys():
        raise TypeError(f"There is no option {min(unknown)!r}.")


def excluded(options: AskOptions) -> set[str]:
    names = options.get("exclude", ())
    return {names} if isinstance(names, str) else set(names)
