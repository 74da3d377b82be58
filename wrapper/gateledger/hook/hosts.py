"""The coding agents that can run the hook: what each sends, and the settings that it needs."""

import math
from typing import Any, NamedTuple

GRACE = 10
"""Seconds after --wait at which the hook denies, whatever it is doing."""


class Host(NamedTuple):
    event: str
    root_variable: str | None
    """Names the project's root. With none, the host starts the hook there."""
    write_tool: str | None
    idle_fields: dict[str, tuple[str, ...]]
    """For each tool, the arguments that have no effect on what runs."""
    off_by_default: tuple[str, ...]
    default_wait: int
    """With GRACE, it is within the host's default timeout."""
    ticks_a_second: int
    """The unit of the host's timeout."""
    extra_settings: dict[str, str]


HOSTS = {
    "claude-code": Host(
        event="PreToolUse",
        root_variable="CLAUDE_PROJECT_DIR",
        write_tool="Write",
        idle_fields=dict.fromkeys(("Bash", "PowerShell"), ("description", "timeout")),
        off_by_default=("run_in_background", "dangerouslyDisableSandbox"),
        default_wait=540,
        ticks_a_second=1,
        extra_settings={"onFailure": "block"},
    ),
    "codex": Host(
        event="PreToolUse",
        root_variable=None,
        write_tool=None,
        idle_fields={"Bash": ("description", "timeout", "timeout_ms", "yield_time_ms", "max_output_tokens")},
        off_by_default=(),
        default_wait=540,
        ticks_a_second=1,
        extra_settings={"onFailure": "block"},
    ),
    "gemini": Host(
        event="BeforeTool",
        root_variable="GEMINI_PROJECT_DIR",
        write_tool="write_file",
        idle_fields={"run_shell_command": ("description", "timeout", "delay_ms"), "*": ("wait_for_previous",)},
        off_by_default=("is_background",),
        default_wait=45,
        ticks_a_second=1000,
        extra_settings={"name": "gateledger"},
    ),
}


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
