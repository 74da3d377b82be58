"""Reads JSON-RPC messages, one a line, and writes the few that the proxy makes itself."""

import json
from decimal import Decimal
from typing import Any

from gateledger.asking import exact_json

Message = dict[str, Any]
Id = str | int | Decimal

LONGEST_LINE = 64 * 1024 * 1024
PARSE_ERROR, INVALID_REQUEST, INTERNAL_ERROR = -32700, -32600, -32603
VERSION_KEY = "io.modelcontextprotocol/protocolVersion"
"""In the _meta of every request since revision 2026-07-28, which has no handshake."""
CLIENT_KEY = "io.modelcontextprotocol/clientInfo"


def from_client(line: bytes) -> Message:
    """The message, if any server would read it as we do. Otherwise ValueError, with the cause."""
    if len(line) > LONGEST_LINE:
        raise ValueError("It is longer than 64 MiB")
    message = exact_json.loads(line)
    if not isinstance(message, dict):
        raise ValueError("It is a batch" if isinstance(message, list) else "It is not an object")
    _check_spelling(message, ("jsonrpc", "id", "method", "params", "result", "error"))

    method = message.get("method", "")
    if not _is_plain(method) or (method != "tools/call" and _folded(method) == "tools/call"):
        raise ValueError("Its method is not a plain name")
    if method == "tools/call":
        params = message.get("params")
        if id_of(message) is None:
            raise ValueError("A tool call needs an id")
        if not (isinstance(params, dict) and params.get("name") and _is_plain(params["name"])):
            raise ValueError("A tool call needs a plain name in params.name")
        _check_spelling(params, ("name", "arguments"))
        if not isinstance(params.get("arguments"), dict | None):
            raise ValueError("A tool call's arguments must be an object")
    return message


def skim(line: bytes) -> Message:
    """Whatever can be made of a line that decides nothing. At worst, that is nothing."""
    try:
        message = json.loads(line, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError):
        return {}
    return message if isinstance(message, dict) else {}


def one_line(text: bytes) -> bytes:
    """In JSON a raw line break is only a space, but a server could split a message there, and find another inside."""
    return text.replace(b"\r", b" ").replace(b"\n", b" ").strip() + b"\n"


def id_of(message: Message, field: str = "id") -> Id | None:
    value = message.get(field)
    return value if isinstance(value, Id) and not isinstance(value, bool) else None


def part(message: Message, *path: str) -> Message:
    """The object at a path, or an empty one."""
    for field in path:
        message = message[field] if isinstance(message.get(field), dict) else {}
    return message


def request_id(message: Message) -> Id | None:
    return id_of(message) if "method" in message else None


def response_id(message: Message) -> Id | None:
    return None if "method" in message else id_of(message)


def cancelled_id(message: Message) -> Id | None:
    return id_of(part(message, "params"), "requestId") if message.get("method") == "notifications/cancelled" else None


def tools_in(result: Message) -> list[Message]:
    listed = result["tools"] if isinstance(result.get("tools"), list) else []
    return [tool for tool in listed if isinstance(tool, dict) and isinstance(tool.get("name"), str)]


def line_of(**fields: object) -> bytes:
    return exact_json.dumps({"jsonrpc": "2.0", **fields}) + b"\n"


def error(answering: Id | None, code: int, text: str) -> bytes:
    return line_of(id=answering, error={"code": code, "message": text})


def refusal(call: Message, text: str) -> bytes:
    """A tool's result, so that the model reads it. A call that asked to run as a task has no such answer."""
    if part(call, "params").get("task") is not None:
        return error(call["id"], INTERNAL_ERROR, text)
    result = {"content": [{"type": "text", "text": text}], "isError": True}
    if VERSION_KEY in part(call, "params", "_meta"):
        result["resultType"] = "complete"
    return line_of(id=call["id"], result=result)


def _check_spelling(fields: Message, names: tuple[str, ...]) -> None:
    """Some servers match a field's name in any case, or only up to a NUL."""
    for field in fields:
        if field not in names and _folded(field) in names:
            raise ValueError(f"Its field {field[:60]!r} could be taken for {_folded(field)!r}")


def _folded(name: str) -> str:
    return name.partition("\0")[0].upper().casefold()


def _is_plain(name: object) -> bool:
    return isinstance(name, str) and name.isprintable() and name == name.strip()
