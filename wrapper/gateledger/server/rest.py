"""The REST routes. Each names the public function that answers it."""

import json
import re
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from gateledger.server.database import Database
from gateledger.server.errors import json_response
from gateledger.server.keys import NO_KEY, Keys, api_key
from gateledger.server.settings import Settings
from gateledger.server.waiting import Waiters


class Operation(NamedTuple):
    method: str
    path: str
    function: str
    created: bool = False
    waits: bool = False


OPERATIONS = [
    Operation("GET", "/api/v1/gate_decisions", "search_decisions"),
    Operation("GET", "/api/v1/gate_decisions/{id}", "get_gate_decision"),
    Operation("POST", "/api/v1/gate_decisions", "record_decision", created=True),
    Operation("POST", "/api/v1/gate_outcomes", "record_outcome", created=True),
    Operation("GET", "/api/v1/gate_calibration", "get_gate_calibration"),
    Operation("GET", "/api/v1/gate_surfaces", "list_gate_surfaces"),
    Operation("POST", "/api/agent/tasks/{task_id:path}/requests", "request_decision"),
    Operation("GET", "/api/agent/decisions", "get_decision", waits=True),
    Operation("POST", "/api/agent/tasks/{task_id:path}/events", "log_event"),
    Operation("POST", "/api/agent/approvals/validate", "validate_approval"),
    Operation("POST", "/api/agent/threads/{thread_id}/cancel", "cancel_thread"),
]


def routes(database: Database, keys: Keys, waiters: Waiters, settings: Settings) -> list[Route]:
    async def endpoint(operation: Operation, request: Request) -> Response:
        key, path = api_key(request), dict(request.path_params)
        function = operation.function or path.pop("function")
        pairs = [*path.items(), *(request.query_params.multi_items() if request.scope["query_string"] else ())]
        retry_keys = request.headers.getlist("idempotency-key") or None
        body = await request.body() if request.method == "POST" else b""
        share = await keys.share(key, function)

        async def call(pairs: list[tuple[str, str]]) -> tuple[Any, ...]:
            parameters = [part for pair in pairs for part in pair]
            return await database.row(
                "select * from gateledger_app.http_call(%s, %s, %b, %s::text[], %s::text[], %s, %s)",
                [key, function, body, parameters, retry_keys, operation.created, settings.people_reach],
                share,
            )

        status, response = await call([pair for pair in pairs if not (operation.waits and pair[0] == "wait")])

        async def poll(thread_id: str) -> str:
            # By thread, even for a task: its latest request could become another one meanwhile.
            nonlocal status, response
            status, response = await call([("thread_id", thread_id)])
            return str(response)

        if operation.waits and status == 200:
            await waiters.hold(request, share.caller, response, _seconds(request), poll)
        return json_response(status, response)

    async def openapi(_: Request) -> Response:
        operations = json.dumps([operation._asdict() for operation in OPERATIONS])
        query = (
            "select jsonb_set(api, '{paths}', (api -> 'paths') || gateledger_app.view_paths())::text"
            " from jsonb_insert(gateledger_app.openapi(%s, %s), '{servers}', %s) api"
        )
        servers = json.dumps([{"url": settings.public_url if urlsplit(settings.public_url).path else "/"}])
        (document,) = await database.row(query, [version("gateledger"), operations, servers], NO_KEY)
        return json_response(200, document)

    return [
        *(
            Route(o.path, partial(endpoint, o), methods=[o.method])
            for o in [*OPERATIONS, Operation("POST", "/rpc/{function}", "")]
        ),
        Route("/openapi.json", openapi),
    ]


def _seconds(request: Request) -> float:
    wait = request.query_params.get("wait") or "0"
    if not re.fullmatch(r"[0-9]+(\.[0-9]+)?", wait):
        raise HTTPException(422, "wait is not a number of seconds. Give one from 0 to 25.")
    return float(wait)
