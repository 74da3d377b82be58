"""The REST routes. Each names the public function that answers it."""

import json
from functools import partial
from importlib.metadata import version
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from gateledger.server.database import Database
from gateledger.server.errors import json_response
from gateledger.server.incoming import api_key, read_body


class Operation(NamedTuple):
    method: str
    path: str
    function: str
    created: bool = False


OPERATIONS = [
    Operation("GET", "/api/v1/gate_decisions", "search_decisions"),
    Operation("GET", "/api/v1/gate_decisions/{id}", "get_gate_decision"),
    Operation("POST", "/api/v1/gate_decisions", "record_decision", created=True),
    Operation("GET", "/api/v1/gate_calibration", "get_gate_calibration"),
    Operation("GET", "/api/v1/gate_surfaces", "list_gate_surfaces"),
]


def routes(database: Database) -> list[Route]:
    async def call(function: str | None, created: bool, request: Request) -> Response:
        path = dict(request.path_params)
        function = function or path.pop("function")
        pairs = [*path.items(), *request.query_params.multi_items()]
        body = b""
        if request.method == "POST":
            body = await read_body(request)
            pairs += [("idempotency_key", value) for value in request.headers.getlist("idempotency-key")]
        status, response = await database.row(
            "select * from gateledger_private.http_call(%s, %s, %b, %s::text[], %s)",
            [api_key(request), function, body, [part for pair in pairs for part in pair], created],
        )
        return json_response(status, response)

    async def openapi(_: Request) -> Response:
        operations = json.dumps([operation._asdict() for operation in OPERATIONS])
        (document,) = await database.row(
            "select gateledger_private.openapi(%s, %s)::text", [version("gateledger"), operations]
        )
        return json_response(200, document)

    return [
        *(Route(o.path, partial(call, o.function, o.created), methods=[o.method]) for o in OPERATIONS),
        Route("/rpc/{function}", partial(call, None, False), methods=["POST"]),
        Route("/openapi.json", openapi),
    ]
