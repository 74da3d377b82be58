"""MCP over stateless HTTP. The SDK speaks the protocol, and SQL lists and runs the tools."""

import json
import secrets
from importlib.metadata import version
from typing import Any

import psycopg
from mcp import types
from mcp.server import Server, ServerRequestContext
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Message

from gateledger.server.database import Database
from gateledger.server.errors import as_http, json_response
from gateledger.server.incoming import api_key
from gateledger.server.waiting import Waiters

# The SDK would round numbers, so it is given this in place of a result's JSON, which is put in afterwards.
_PLACEHOLDER = {secrets.token_hex(16): 0}


class Mcp:
    def __init__(self, database: Database, waiters: Waiters) -> None:
        self._database = database
        self._waiters = waiters
        server = Server("gateledger", version=version("gateledger"), on_list_tools=self._list, on_call_tool=self._call)
        self.manager = StreamableHTTPSessionManager(
            server, json_response=True, stateless=True, json_cancel_on_disconnect=True
        )
        self.routes = [Route(path, self._endpoint, methods=["POST"]) for path in ("/mcp", "/mcp/")]

    async def _endpoint(self, request: Request) -> Response:
        state = request.state
        state.body, state.structured = await request.body(), "{}"
        message, envelope = _without_arguments(state.body)
        status, state.tools = await self._database.row(
            "select * from gateledger_app.mcp_tools(%s, %s, %s)",
            [api_key(request), _groups(request), message.get("method") == "tools/list"],
        )
        if status != 200:
            # As a JSON-RPC error, which clients show. They reduce any other body to "the server failed".
            refusal = json.loads(state.tools)
            error = {"code": types.INVALID_REQUEST, "message": refusal["message"], "data": refusal}
            return json_response(status, _compact({"jsonrpc": "2.0", "id": message.get("id"), "error": error}))

        unread: list[Message] = [{"type": "http.request", "body": envelope}]
        sent: list[Message] = []

        async def receive() -> Message:
            # After the body, the SDK reads on to hear of a disconnect, so this must then wait.
            return unread.pop() if unread else await request.receive()

        async def send(part: Message) -> None:
            sent.append(part)

        await self.manager.handle_request(request.scope, receive, send)
        reply = b"".join(part.get("body", b"") for part in sent).decode()
        return json_response(sent[0]["status"], reply.replace(_compact(_PLACEHOLDER), state.structured))

    async def _list(self, context: ServerRequestContext[Any, Any], _: object) -> types.ListToolsResult:
        assert context.request is not None
        tools = json.loads(context.request.state.tools)
        return types.ListToolsResult(tools=[types.Tool.model_validate(tool) for tool in tools])

    async def _call(self, context: ServerRequestContext[Any, Any], _: object) -> types.CallToolResult:
        request = context.request
        assert request is not None
        state = request.state
        state.text, state.wait = "", 0

        async def run(body: bytes) -> Any:
            state.is_error, state.text, state.structured, state.wait = await self._database.row(
                "select * from gateledger_app.mcp_call(%s, %s, %s, %b)",
                [api_key(request), _groups(request), request.query_params.get("session_id"), body],
            )
            return json.loads(state.structured)

        try:
            result = await run(state.body)
            poll = {"params": {"name": "get_decision", "arguments": {"thread_id": result.get("thread_id")}}}
            await self._waiters.hold(result, state.wait, lambda: run(_compact(poll).encode()))
        except (psycopg.Error, TimeoutError, HTTPException) as error:
            # A wait that failed still names its thread.
            state.is_error, state.text = True, f"{as_http(error).detail}\n{state.text}".strip()
        return types.CallToolResult(
            content=[types.TextContent(text=state.text)], structured_content=_PLACEHOLDER, is_error=state.is_error
        )


def _groups(request: Request) -> str:
    return ",".join(request.query_params.getlist("tool_groups"))


def _without_arguments(body: bytes) -> tuple[dict[str, Any], bytes]:
    """A message, and its bytes for the SDK. A tool's arguments are for SQL to read, and to find fault with."""
    try:
        message = json.loads(body)
        if message["method"] == "tools/call":
            message["params"].pop("arguments", None)
        return message, _compact(message).encode()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}, body  # The SDK words the protocol error.


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
