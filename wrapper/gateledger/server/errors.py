"""Refusals that are made before, or without, the database. They have the shape of those in SQL."""

import logging
from http import HTTPStatus

import psycopg
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

logger = logging.getLogger("gateledger")

TOO_LARGE = "The body is larger than the limit of 1 MiB."
_CODES = {
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    413: "too_large",
    421: "unknown_host",
    422: "invalid_argument",
    429: "too_many",
    500: "internal",
    503: "unavailable",
}


def json_response(status: int, body: str) -> Response:
    """JSON from the database, passed on as text so that numbers stay exact."""
    return Response(body, status, _headers(status), media_type="application/json")


def refusal(status: int, message: str) -> Response:
    body = {
        "error": HTTPStatus(status).phrase,
        "message": message,
        "messages": [message],
        "code": _CODES.get(status, "invalid_argument"),
    }
    return JSONResponse(body, status, _headers(status))


def as_http(error: Exception) -> HTTPException:
    """The status and message for a failure. A database's own message may quote rows, so it is not passed on."""
    if isinstance(error, HTTPException):
        return HTTPException(413, TOO_LARGE) if error.detail == "Content Too Large" else error
    if isinstance(error, ClientDisconnect):
        return HTTPException(422, "The body was cut off.")
    if isinstance(error, psycopg.DataError) and error.sqlstate is None:
        return HTTPException(422, r"The request holds \u0000 (a NUL character), which Postgres cannot store.")
    if isinstance(error, psycopg.OperationalError | TimeoutError):
        return HTTPException(503, "The database is unreachable or did not answer in time. Try again.")
    place = error.diag.context if isinstance(error, psycopg.Error) else None
    lines = [line for line in (place or "").splitlines() if line.startswith("PL/pgSQL function")]
    logger.error("%s %s", type(error).__name__, "; ".join(lines))
    return HTTPException(500, "gateledger failed. Its log says where.")


async def handle(_: Request, error: Exception) -> Response:
    problem = as_http(error)
    response = refusal(problem.status_code, problem.detail)
    response.headers.update(problem.headers or {})
    return response


def _headers(status: int) -> dict[str, str] | None:
    if status == 401:
        return {"WWW-Authenticate": "Bearer"}
    return {"Retry-After": "2"} if status in (429, 503) else None
