"""Drafts a policy from what a server says of its own tools."""

import asyncio
import re
from contextlib import suppress
from itertools import count

from gateledger.problem import Problem
from gateledger.proxy import messages
from gateledger.proxy.messages import Message, part
from gateledger.proxy.server import Server

_SECONDS = 60
_CLIENT = {"name": "gateledger", "version": "1"}
_WITHOUT_HANDSHAKE = {
    messages.VERSION_KEY: "2026-07-28",
    messages.CLIENT_KEY: _CLIENT,
    "io.modelcontextprotocol/clientCapabilities": {},
}
_HEADING = """\
# A draft, from what the server says of its own tools. A server can be wrong or lie, so read it before you apply it.
# A tool that only reads can still read a secret. One that is not listed goes to review.
"""


async def policy_for(name: str, server: Server) -> str:
    inbox: asyncio.Queue[bytes] = asyncio.Queue()
    serving, listing = asyncio.create_task(server.serve(inbox.put_nowait)), asyncio.create_task(_tools(server, inbox))
    try:
        await asyncio.wait([serving, listing], timeout=_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        if listing.done():
            return "\n".join([_HEADING, *(_table(name, tool) for tool in listing.result().values())])
        if serving.done():
            raise Problem(f"The MCP server ended with status {serving.result()} before it listed its tools.")
        raise Problem(f"The MCP server did not list its tools within {_SECONDS} seconds.")
    finally:
        serving.cancel()
        with suppress(asyncio.CancelledError):
            await serving


async def _tools(server: Server, inbox: asyncio.Queue[bytes]) -> dict[str, Message]:
    numbers = count(1)

    async def request(method: str, params: Message) -> Message:
        server.send(messages.line_of(id=(number := next(numbers)), method=method, params=params))
        while messages.response_id(response := messages.skim(await inbox.get())) != number:
            pass
        return response

    hello = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": _CLIENT}
    params: Message = {}
    if "result" in await request("initialize", hello):
        server.send(messages.line_of(method="notifications/initialized"))
    else:
        params["_meta"] = _WITHOUT_HANDSHAKE

    tools: dict[str, Message] = {}
    followed: list[object] = []
    while "result" in (page := await request("tools/list", params)):
        tools |= {tool["name"]: tool for tool in messages.tools_in(part(page, "result"))}
        # An empty cursor is a cursor. A server that means it as the end starts over, and then gives it again.
        if (cursor := part(page, "result").get("nextCursor")) is None or cursor in followed:
            return tools
        followed.append(cursor)
        params["cursor"] = cursor
    raise Problem(f"The MCP server did not list its tools: {part(page, 'error').get('message')!r}")


def _table(name: str, tool: Message) -> str:
    # A star would make the name a pattern for other tools, and a quote would end it.
    if not re.fullmatch(r"[\w./:-]+", tool["name"]):
        return f"# Left out, for the characters in its name: {tool['name'][:100]!a}\n"
    hints = part(tool, "annotations")
    if hints.get("readOnlyHint") is True:
        action, why = "allow", "It says that it only reads"
    elif hints.get("destructiveHint") is False:
        action, why = "review", "It says that it changes things, and destroys nothing"
    else:
        action, why = "review", "It may change or destroy things"
    reach = ", and that it reaches other systems" if action == "allow" and hints.get("openWorldHint") is True else ""
    return f'[tools."{name}.{tool["name"]}"]\ndefault = "{action}"  # {why}{reach}.\n'
