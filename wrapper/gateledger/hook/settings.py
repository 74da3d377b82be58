"""The settings that make a host run the hook."""

import json
import math
import secrets
import shlex
import sys
from typing import Any

from gateledger.asking.address import gate_url, proxy_for, without_login
from gateledger.asking.outcomes import GateError
from gateledger.asking.program import own_command
from gateledger.hook.answers import Answer
from gateledger.hook.hosts import GRACE, HOSTS

# Codex and Gemini CLI take status 2 as a denial only with a reason.
_OTHERWISE = "/bin/sh -c 'echo gateledger did not permit this call. >&2; exit 2'"
_MANAGED_FILES = {
    "claude-code": ("/etc/claude-code", "/Library/Application Support/ClaudeCode", "managed-settings.json"),
    "codex": ("/etc/codex", "/etc/codex", "requirements.toml"),
    "gemini": ("/etc/gemini-cli", "/Library/Application Support/GeminiCli", "settings.json"),
}


def printed(name: str, wait: float, url: str | None, proxy: str | None, managed: bool) -> Answer:
    try:
        url = without_login(gate_url(url))
    except GateError as error:
        return Answer(2, error=str(error))
    if not proxy and (found := proxy_for(url)):
        proxy = found.url
    # With -E, a project's PYTHONPATH cannot put other code in the hook's place.
    program = [sys.executable, "-E", "-P", "-m", "gateledger"] if managed else own_command()
    words = [*program, "hook", name, "--url", url, *(["--proxy", without_login(proxy)] if proxy else [])]
    handlers = _handlers(name, shlex.join(words), wait, url)

    settings: dict[str, Any] = {"hooks": {event: [{"hooks": [handler]}] for event, handler in handlers.items()}}
    if managed and name == "gemini":
        settings["hooksConfig"] = {"enabled": True}
        for handler in handlers.values():  # A project can switch off any hook whose name it knows.
            handler["name"] += f" [{secrets.token_hex(4)}]"
    text = _requirements(handlers) if managed and name == "codex" else json.dumps(settings, indent=2) + "\n"
    on_linux, on_macos, file = _MANAGED_FILES[name]
    place = f"As an administrator, merge these into {on_macos if sys.platform == 'darwin' else on_linux}/{file}"
    return Answer(output=text, error=place if managed else "")


def _handlers(name: str, command: str, wait: float, url: str) -> dict[str, dict[str, Any]]:
    """If the program is missing or is killed, the shell denies in its place."""
    host = HOSTS[name]
    before = {
        "type": "command",
        "command": f"{command} --wait {wait:g} || {_OTHERWISE}",
        "timeout": math.ceil(wait + 3 * GRACE) * host.ticks_a_second,
        host.shown_while_running: f"gateledger: if this waits, answer at {url}/reviews",
        **host.extra_settings,
    }
    after = {"type": "command", "command": f"{command} --after || true", "timeout": 2 * GRACE * host.ticks_a_second}
    return {host.event: before} | dict.fromkeys(host.after, after | {host.shown_while_running: "gateledger"})


def _requirements(handlers: dict[str, dict[str, Any]]) -> str:
    """As TOML, which reads these strings and numbers as JSON does."""
    lines = ["[features]", "hooks = true"]
    for event, handler in handlers.items():
        lines += ["", f"[[hooks.{event}]]", f"[[hooks.{event}.hooks]]"]
        lines += [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in handler.items()]
    return "\n".join(lines) + "\n"
