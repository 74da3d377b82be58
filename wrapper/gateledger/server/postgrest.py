"""/rest/v1 and /metrics. SQL parses each request, checks its key and writes its answer."""

import asyncio
import json
from typing import Any

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from gateledger.server import errors
from gateledger.server.database import Database
from gateledger.server.keys import Keys, api_key

READ_SECONDS = 5
_METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]
_READ = "select * from gateledger_app.rest_read(%s, %s, %s, %s::text[], %s, %s, %s, %s)"
_CALL = "select * from gateledger_app.rest_call(%s, %s, %s, %s::text[], %s, %s, %s, %s, %b, %s::text[], %s)"


def routes(database: Database, keys: Keys, pages_url: str) -> list[Route]:
    async def read(request: Request) -> Response:
        key = api_key(request)
        try:
            async with asyncio.timeout(READ_SECONDS):
                status, body, rows = await database.row(_READ, [key, *_asked(request)], await keys.share(key))
        except errors.FAILURES as error:
            return _refusal(error)
        response = errors.json_response(status, body)
        if rows:
            response.headers["Content-Range"] = rows
        if status < 300 and body.startswith("{"):
            response.headers["Content-Type"] = "application/vnd.pgrst.object+json"
        if request.method == "HEAD":  # No rows were spelled out, so their length is not known.
            del response.headers["Content-Length"]
        return response

    async def call(request: Request) -> Response:
        key = api_key(request)
        try:
            body = await request.body() if request.method == "POST" else b""
            arguments = [key, *_asked(request), body, request.headers.getlist("idempotency-key"), pages_url]
            share = await keys.share(key, request.path_params["name"])
            return errors.json_response(*await database.row(_CALL, arguments, share))
        except errors.FAILURES as error:
            return _refusal(error)

    async def metrics(request: Request) -> Response:
        key = api_key(request)
        status, body = await database.row("select * from gateledger_app.scrape(%s)", [key], await keys.share(key))
        if status != 200:
            return errors.json_response(status, body)
        return Response(body, media_type="text/plain; version=0.0.4")

    return [
        Route("/rest/v1/rpc/{name}", call, methods=_METHODS),
        Route("/rest/v1/{name}", read, methods=_METHODS),
        Route("/metrics", metrics),
    ]


def _asked(request: Request) -> list[Any]:
    headers = request.headers
    parameters = [part for pair in request.query_params.multi_items() for part in pair]
    profile = headers.get("content-profile" if request.method == "POST" else "accept-profile")
    choices = headers.get("accept"), ",".join(headers.getlist("prefer")), profile, headers.get("range")
    return [request.method, request.path_params["name"], parameters, *choices]


def _refusal(error: Exception) -> Response:
    """A failure that SQL could not answer, in PostgREST's form."""
    problem = errors.as_http(error)
    status = 400 if problem.status_code == 422 else problem.status_code
    body = {"code": errors.body(status, "")["code"], "message": problem.detail, "details": None, "hint": None}
    return errors.json_response(status, json.dumps(body))
