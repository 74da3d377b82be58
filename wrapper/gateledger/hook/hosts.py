"""The coding agents that can run the hook: what each sends, and the settings that it needs."""

GRACE = 10
"""Seconds after --wait at which the hook denies, whatever it is doing."""


class Host:
    def __init__(
        self,
        event: str,
        after: tuple[str, ...],
        root_variable: str | None,
        write_tool: str | None,
        idle_fields: dict[str, tuple[str, ...]],
        off_by_default: tuple[str, ...],
        default_wait: int,
        ticks_a_second: int,
        shown_while_running: str,
        extra_settings: dict[str, str],
    ) -> None:
        self.event = event
        self.after = after
        """The events that follow a call."""
        self.root_variable = root_variable
        """Names the project's root. With none, the host starts the hook there."""
        self.write_tool = write_tool
        self.idle_fields = idle_fields
        """For each tool, the arguments that have no effect on what runs."""
        self.off_by_default = off_by_default
        self.default_wait = default_wait
        """With GRACE, it is within the host's default timeout."""
        self.ticks_a_second = ticks_a_second
        """The unit of the host's timeout."""
        self.shown_while_running = shown_while_running
        """The setting whose text the person at the keyboard sees."""
        self.extra_settings = extra_settings


HOSTS = {
    "claude-code": Host(
        event="PreToolUse",
        after=("PostToolUse", "PostToolUseFailure"),
        root_variable="CLAUDE_PROJECT_DIR",
        write_tool="Write",
        idle_fields=dict.fromkeys(("Bash", "PowerShell"), ("description", "timeout")),
        off_by_default=("run_in_background", "dangerouslyDisableSandbox"),
        default_wait=540,
        ticks_a_second=1,
        shown_while_running="statusMessage",
        extra_settings={"onFailure": "block"},
    ),
    "codex": Host(
        event="PreToolUse",
        after=("PostToolUse",),
        root_variable=None,
        write_tool=None,
        idle_fields={"Bash": ("description", "timeout", "timeout_ms", "yield_time_ms", "max_output_tokens")},
        off_by_default=(),
        default_wait=540,
        ticks_a_second=1,
        shown_while_running="statusMessage",
        extra_settings={"onFailure": "block"},
    ),
    "gemini": Host(
        event="BeforeTool",
        after=("AfterTool",),
        root_variable="GEMINI_PROJECT_DIR",
        write_tool="write_file",
        idle_fields={"run_shell_command": ("description", "timeout", "delay_ms"), "*": ("wait_for_previous",)},
        off_by_default=("is_background",),
        default_wait=45,
        ticks_a_second=1000,
        shown_while_running="name",
        extra_settings={},
    ),
}
