"""Turns a host's input into the call that the gate is asked about, or into its outcome."""

from __future__ import annotations

import os
import re
from _blake2 import blake2s  # The very one that hashlib gives, without loading OpenSSL.

from gateledger.asking import exact_json
from gateledger.asking.calls import Call, cut, random_name, refuse_host_fields, subject_of
from gateledger.asking.outcomes import GateError
from gateledger.hook.hosts import HOSTS, Host
from gateledger.hook.links import links_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BYTE_ORDER_MARK = "\ufeff".encode()
_LARGEST_WHOLE = 511 * 1024  # The gate's 512 KiB, less the spaces that Postgres adds.
_KEPT_CHARACTERS = 32_000
_IN_CURSOR = (
    "Cursor has loaded Claude Code's hooks, and gateledger cannot judge Cursor's calls. To use Cursor without the gate,"
    " its user can turn off third-party skills and configs in Cursor's settings, or move the hook to a file that"
    " only Claude Code is given, with claude --settings FILE."
)


def read(text: bytes) -> dict[str, Any]:
    """A host's input. Like call_from, it raises ValueError with the cause."""
    while text.startswith(_BYTE_ORDER_MARK * 2):  # PowerShell adds one at each pipe.
        text = text[len(_BYTE_ORDER_MARK) :]
    given = exact_json.loads(text.removeprefix(_BYTE_ORDER_MARK))
    if not isinstance(given, dict):
        raise ValueError("It is not a JSON object")
    return given


def call_from(name: str, given: dict[str, Any]) -> Call:
    host = HOSTS[name]
    if "cursor_version" in given:
        raise GateError(_IN_CURSOR)
    if (event := given.get("hook_event_name", host.event)) != host.event:
        raise ValueError(f"It is for the event {str(event)[:60]!r}, and the hook for {name} belongs under {host.event}")
    tool_name, arguments = given.get("tool_name", ""), _arguments(host, given)
    payload = arguments | _surroundings(host, tool_name, arguments, given["cwd"])
    if tool_name == host.write_tool and isinstance(payload.get("content"), str):
        payload |= _cut_contents(payload)

    key = random_name("-".join(_marks(given, arguments)))
    details = {"rejoin": True, "workflow_name": name, "idempotency_key": key}
    if "description" not in arguments and isinstance(description := given["tool_input"].get("description"), str):
        details["summary"] = cut(description, 20_000)
    # A label is no part of the call, so another subagent's retry still finds the review.
    if given.get("agent_id"):
        details["task_label"] = cut(f"Subagent {given.get('agent_type') or 'of no type'} ({given['agent_id']})", 200)
    return Call(given["session_id"], tool_name, subject_of(tool_name, payload), payload, details)


def outcome_from(name: str, given: dict[str, Any]) -> dict[str, Any]:
    """What to report of a call that has run. It holds nothing of the call's output."""
    marks, named = _marks(given, _arguments(HOSTS[name], given)), ("tool_name", "tool_use_id", "agent_id", "agent_type")
    details = {field: given[field][:200] for field in named if isinstance(given.get(field), str)}
    return {"task_id": given["session_id"], "outcome": _outcome(name, given), "marks": marks, "details": details}


def _outcome(name: str, given: dict[str, Any]) -> str:
    """It is "ran" where the host does not say how the call went."""
    response = given["tool_response"] if isinstance(given.get("tool_response"), dict) else {}
    if given.get("hook_event_name") == "PostToolUseFailure" or response.get("isError") or response.get("interrupted"):
        return "failed"
    if name == "gemini":
        # Its shell tool tells of a failure only in the last lines of the text for the model.
        ending = str(response.get("llmContent"))[-200:] if given["tool_name"] == "run_shell_command" else ""
        if response.get("error") or re.search(r"(?m)^(Exit Code: -?[1-9]|Signal: )", ending):
            return "failed"
    goes_on = response.get("backgroundTaskId") or response.get("isAsync") or given["tool_input"].get("is_background")
    return "ran" if name == "codex" or goes_on else "succeeded"


def _marks(given: dict[str, Any], arguments: dict[str, Any]) -> list[str]:
    """What a request's idempotency key holds, so that its outcome can find it.

    One stands for the host's id of the call. The other stands for its arguments, since Gemini CLI gives no id, and a
    retry that rejoins a review has a new one. They are keyed, so that a redacted value cannot be guessed from them.
    """
    key = blake2s(os.fsencode(os.environ.get("GATELEDGER_API_KEY", ""))).digest()
    known = [given["tool_use_id"]] if given.get("tool_use_id") else []
    texts = [exact_json.dumps([given["tool_name"], part]) for part in (*known, sorted(arguments.items()))]
    return [blake2s(text, key=key, digest_size=8).hexdigest() for text in texts]


def _arguments(host: Host, given: dict[str, Any]) -> dict[str, Any]:
    """Those that bear on what runs. A model varies the others, which would make its retry another call."""
    for field in ("session_id", "cwd", "tool_name"):
        if not (isinstance(given.get(field), str) and given[field].strip()):
            raise ValueError(f"It has no {field}")
    if not isinstance(given.get("tool_input"), dict):
        raise ValueError("Its tool_input is not an object")

    tool_name, arguments = given["tool_name"], given["tool_input"]
    if tool_name.startswith("mcp_"):  # Its server may act on any argument, so none is kept from the reviewer.
        refuse_host_fields(arguments)
        return dict(arguments)
    idle = host.idle_fields.get(tool_name, ()) + host.idle_fields.get("*", ())
    return {
        key: value
        for key, value in arguments.items()
        if not (key in idle or key.casefold().startswith("host_") or (value is False and key in host.off_by_default))
    }


def _surroundings(host: Host, tool_name: str, arguments: dict[str, Any], cwd: str) -> dict[str, Any]:
    home = os.path.realpath(os.path.expanduser("~"))
    facts: dict[str, Any] = {"host_cwd": cwd, "host_home": home}
    root = os.environ.get(host.root_variable, "") if host.root_variable else os.getcwd()
    if os.path.isabs(root):
        facts["host_root"] = os.path.realpath(root)
        if (repositories := _repositories_in(facts["host_root"])) is not None:
            facts["host_repositories"] = repositories
    if (links := links_of(tool_name, arguments, cwd, home)) != {}:
        facts["host_links"] = links
    return facts


def _repositories_in(root: str) -> list[str] | None:
    """The git repositories directly in a project that has files outside any, where a search would ignore nothing."""
    above = root
    while not os.path.exists(f"{above}/.git"):
        if above == (above := os.path.dirname(above)):
            break
    else:
        return None

    repositories: list[str] = []
    for folder, inner, files in os.walk(root):
        if folder == root:
            named = sorted(name for name in inner if name.isprintable() and os.path.exists(f"{root}/{name}/.git"))
            repositories = [f"{root}/{name}" for name in named[:200]]
            inner[:] = set(inner) - set(named)
        if files:
            return repositories
    return None


def _cut_contents(payload: dict[str, Any]) -> dict[str, Any]:
    if len(exact_json.dumps(payload)) <= _LARGEST_WHOLE:
        return {}
    from hashlib import sha256

    whole = payload["content"].encode(errors="surrogatepass")
    return {
        "content": cut(payload["content"], _KEPT_CHARACTERS).removesuffix("…"),
        "host_cut": {"key": "content", "bytes": len(whole), "sha256": sha256(whole).hexdigest()},
    }
