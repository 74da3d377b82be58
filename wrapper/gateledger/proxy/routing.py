"""The headers in which streamable HTTP repeats parts of a message, since revision 2026-07-28."""

from base64 import b64encode
from collections.abc import Iterator

from gateledger.proxy.messages import VERSION_KEY, Message, part

_NAMED_BY = {
    "tools/call": "name",
    "prompts/get": "name",
    "resources/read": "uri",
    "tasks/get": "taskId",
    "tasks/update": "taskId",
    "tasks/cancel": "taskId",
}


def headers_for(message: Message, input_schemas: dict[str, Message]) -> dict[str, str]:
    """None for a message of an earlier revision."""
    params, method = part(message, "params"), str(message.get("method"))
    if not isinstance(version := part(params, "_meta").get(VERSION_KEY), str):
        return {}
    values: dict[str, object] = {"MCP-Protocol-Version": version, "Mcp-Method": method}
    if method in _NAMED_BY:
        values["Mcp-Name"] = params.get(_NAMED_BY[method])
    if method == "tools/call":
        values |= _mirrored(input_schemas.get(params["name"], {}), part(params, "arguments"))
    return {name: _encoded(value) for name, value in values.items() if isinstance(value, str | int)}


def _mirrored(schema: Message, arguments: Message) -> Iterator[tuple[str, object]]:
    """The arguments that the tool's schema marks with x-mcp-header."""
    for name, value in arguments.items():
        about = part(schema, "properties", name)
        if isinstance(value, dict):
            yield from _mirrored(about, value)
        elif isinstance(header := about.get("x-mcp-header"), str):
            yield f"Mcp-Param-{header}", value


def _encoded(value: str | int) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if text.isascii() and text.isprintable() and text == text.strip() and not text.startswith("=?base64?"):
        return text
    return f"=?base64?{b64encode(text.encode()).decode()}?="
