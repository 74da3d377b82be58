"""The coding agents that can run the hook: what each sends, and the settings that it needs."""

import math
from typing import Any, NamedTuple

from gateledger.asking import exact_json
from gateledger.asking.calls import Call, cut, subject_of

GRACE = 10
"""Seconds after --wait at which the hook denies, whatever it is doing."""


class Host(NamedTuple):
    event: str
    shell_tool: str
    default_wait: int
    """With GRACE, it is within the host's default timeout."""
    ticks_a_second: int
    """The unit of the host's timeout."""
    extra_settings: dict[str, str]


HOSTS = {
    "claude-code": Host("PreToolUse", "Bash", 540, 1, {"onFailure": "block"}),
    "codex": Host("PreToolUse", "Bash", 540, 1, {}),
    "gemini": Host("BeforeTool", "run_shell_command", 45, 1000, {"name": "gateledger"}),
}


def call_from(name: str, text: bytes) -> Call:
    """The call in a host's input. Raises ValueError, with the cause."""
    host, given = HOSTS[name], exact_json.loads(text)
    if not isinstance(given, dict):
        raise ValueError("It is not a JSON object")
    if (event := given.get("hook_event_name", host.event)) != host.event:
        raise ValueError(f"It is for the event {str(event)[:60]!r}, and the hook for {name} belongs under {host.event}")
    for field in ("session_id", "cwd", "tool_name"):
        if not (isinstance(given.get(field), str) and given[field].strip()):
            raise ValueError(f"It has no {field}")
    if not isinstance(given.get("tool_input"), dict):
        raise ValueError("Its tool_input is not an object")

    tool_name, payload = given["tool_name"], given["tool_input"] | {"host_cwd": given["cwd"]}
    details = {"rejoin": True, "workflow_name": name}
    # A model rewords this at each retry, which would make the retry another call. Elsewhere it may have an effect.
    if tool_name == host.shell_tool and isinstance(payload.get("description"), str):
        details["summary"] = cut(payload.pop("description"), 20_000)
    return Call(given["session_id"], tool_name, subject_of(tool_name, payload), payload, details)


def settings(name: str, program: str, wait: float) -> dict[str, Any]:
    """`program` is how a shell starts gateledger. If that is missing or is killed, the shell denies in its place."""
    host = HOSTS[name]
    # Codex and Gemini CLI take status 2 as a denial only with a reason.
    otherwise = "/bin/sh -c 'echo gateledger did not permit this call. >&2; exit 2'"
    handler = {
        "type": "command",
        "command": f"{program} hook {name} --wait {wait:g} || {otherwise}",
        "timeout": math.ceil(wait + 3 * GRACE) * host.ticks_a_second,
        **host.extra_settings,
    }
    return {"hooks": {host.event: [{"hooks": [handler]}]}}
