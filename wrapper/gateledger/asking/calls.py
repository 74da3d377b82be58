"""A proposed call, and where it stands."""

from __future__ import annotations

import os
from collections.abc import Mapping

from gateledger.asking.outcomes import GateError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_LONGEST_SUBJECT = 2000
# Arguments that say what a call is about. Others, such as a file's content, stay out of the subject.
_TELLING = ("command", "file_path", "path", "notebook_path", "source", "repo_path", "url", "pattern")
_PATCHED_FILE = ("*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ")
_HOST_FIELDS = ("host_cwd", "host_root", "host_home", "host_links", "host_repositories", "host_cut")


class Call:
    def __init__(
        self, task_id: str, tool_name: str, subject: str, payload: dict[str, Any], details: Mapping[str, Any]
    ) -> None:
        self.task_id = task_id
        self.tool_name = tool_name
        self.subject = subject
        self.payload = payload
        """As exact_json reads it."""
        self.details = details
        """The request's optional fields, such as summary and rejoin."""

    def replace(self, **changes: Any) -> Call:
        return Call(**vars(self) | changes)


class Decision:
    """Where a request stood when the gate last answered."""

    def __init__(self, answer: dict[str, Any], gate_url: str, call: Call | None) -> None:
        self._answer = answer
        self.call = call
        """The call that it is known to answer. An "allow" without one permits nothing."""
        self.status = self.required("status")
        self.thread_id: str | None = answer.get("thread_id")
        self.next_action: str | None = answer.get("next_action")
        self.paused = answer.get("paused") is True
        """Whether a person has stopped the gate, this key or this task. The status is then no news."""
        self.reason: str | None = answer.get("reason")
        self.message: str | None = answer.get("message")
        """The reviewer's."""
        self.comments: tuple[str, ...] = tuple(answer.get("comments") or ())
        """What people added after asking for changes."""
        self.review_url: str | None = answer.get("review_url")
        if self.thread_id and not self.review_url:
            self.review_url = f"{gate_url}/reviews/{self.thread_id}"

    @property
    def pending(self) -> bool:
        return self.status == "pending_review"

    @property
    def by_a_person(self) -> bool:
        """Whether a person approved it, now or by a standing approval."""
        return self.status == "approved" or (self.status == "allow" and self._answer.get("standing") is True)

    def required(self, field: str) -> str:
        value = self._answer.get(field)
        if not isinstance(value, str) or not value:
            raise GateError(f"The gate's answer has no {field}.")
        return value

    def __repr__(self) -> str:
        return f"<Decision {self.status} {self.thread_id or 'by policy'}>"


def random_name(prefix: str, size: int = 16) -> str:
    return f"{prefix}-{os.urandom(size).hex()}"


def cut(text: str, longest: int = _LONGEST_SUBJECT) -> str:
    """At a space, where one is near: the gate would not recognise half of a secret, and so would not redact it."""
    if len(text) <= longest:
        return text
    space = text.rfind(" ", longest - 300, longest)
    return text[: space if space > 0 else longest - 1] + "…"


def refuse_host_fields(arguments: Mapping[str, Any]) -> None:
    """Policy takes these for the hook's own report, so a model's arguments must not hold one."""
    for key in arguments:
        if key.casefold() in _HOST_FIELDS:
            raise GateError(f"A tool's argument cannot be named {key}: that field is the hook's to report.")


def subject_of(tool_name: str, payload: Mapping[str, Any]) -> str:
    """A line for the reviewer, where nobody wrote one: "fs.write_file: /srv/notes.txt"."""
    about = next((payload[name] for name in _TELLING if isinstance(payload.get(name), str)), "")
    if tool_name == "apply_patch":
        about = " ".join(line for line in about.split("\n") if line.startswith(_PATCHED_FILE))
    if len(subject := f"{tool_name}: {about}") > _LONGEST_SUBJECT:
        # The gate finds a redacted value here by its start, and a line that is cut after a few letters has none.
        first_line = about.strip().partition("\n")[0]
        subject = cut(f"{tool_name}: {first_line} …", 600)
    return subject if about.strip() else f"Run {tool_name}"
