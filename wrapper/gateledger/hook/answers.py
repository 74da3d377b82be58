"""What the hook tells each host. They differ: a field that Codex does not support fails the hook."""

from __future__ import annotations

from gateledger.asking import exact_json
from gateledger.asking.calls import Decision
from gateledger.asking.outcomes import NotPermitted, Stopped

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Answer:
    def __init__(self, status: int = 0, output: str = "", error: str = "") -> None:
        self.status = status
        self.output = output
        self.error = error


def permitted(host: str, decision: Decision) -> Answer:
    """Silence leaves the call to the host's own checks. Only a person's approval takes their place."""
    if host == "gemini" or not decision.by_a_person:
        return Answer()
    said = _words(decision.message)
    if host == "claude-code":
        said |= {"permissionDecision": "allow", "permissionDecisionReason": "A person approved it in gateledger."}
    return _in_json(hookSpecificOutput={"hookEventName": "PreToolUse", **said}) if said else Answer()


def refused(host: str, refusal: NotPermitted) -> Answer:
    reason = refusal.for_model
    ending = {"continue": False, "stopReason": reason} if isinstance(refusal, Stopped) else {}
    if host == "gemini":  # It would show status 2 as a failed hook.
        return _in_json(decision="deny", reason=reason, **ending)
    if host == "claude-code" and ending:
        denial = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason}
        return _in_json(hookSpecificOutput=denial, **ending)
    return Answer(2, error=reason)


def after(host: str, message: str | None) -> Answer:
    """Gemini CLI passes words to its model only with the tool's result."""
    if host == "gemini" and message:
        return _in_json(hookSpecificOutput={"hookEventName": "AfterTool", **_words(message)})
    return Answer()


def _words(message: str | None) -> dict[str, str]:
    return {"additionalContext": f"The person who approved this call said: {message}"} if message else {}


def _in_json(**fields: Any) -> Answer:
    return Answer(output=exact_json.dumps(fields).decode() + "\n")
