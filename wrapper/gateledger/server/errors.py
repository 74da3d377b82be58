"""Refusals that are made before, or without, the database. They have the shape of those in SQL."""

import logging
from http import HTTPStatus

import psycopg
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response

from gateledger import descriptors

logger = logging.getLogger("gateledger")

TOO_LARGE = "The body is larger than the limit of 1 MiB."
FAILURES = (HTTPException, ClientDisconnect, psycopg.Error, OSError)
# The classes of SQLSTATE for connections, resources, shutdowns and files.
_ABOUT_THE_SERVER = ("08", "53", "57", "58")
# Those of statement_timeout, lock_timeout and transaction_timeout.
_TIMEOUTS = ("57014", "55P03", "25P04")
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


def body(status: int, message: str) -> dict[str, object]:
    code = _CODES.get(status, "invalid_argument")
    return {"error": HTTPStatus(status).phrase, "message": message, "messages": [message], "code": code}


def refusal(status: int, message: str) -> Response:
    return JSONResponse(body(status, message), status, _headers(status))


def as_http(error: Exception) -> HTTPException:
    """The status and message for a failure. A database's own message may quote rows, so it is not passed on."""
    if isinstance(error, HTTPException):
        return HTTPException(413, TOO_LARGE) if error.detail == "Content Too Large" else error
    if isinstance(error, ClientDisconnect):
        return HTTPException(422, "The body was cut off.")
    state = getattr(error, "sqlstate", None)
    if isinstance(error, psycopg.DataError) and not state:
        return HTTPException(422, r"The request holds \u0000 (a NUL character), which Postgres cannot store.")
    if descriptors.is_shortage(error) or (not state and descriptors.are_used_up()):
        return HTTPException(503, f"{descriptors.SHORTAGE}. Try again.")
    if isinstance(error, psycopg.OperationalError) and not state:  # The pool logs an outage, once.
        return HTTPException(503, "The database is unreachable. Try again.")

    logger.error("A call failed: %s", describe(error))
    if isinstance(error, TimeoutError) or state in _TIMEOUTS:
        return HTTPException(503, "The database did not answer in time. Try again.")
    if isinstance(error, psycopg.errors.DiskFull):
        return HTTPException(503, "The database's disk is full. Try again when space has been freed.")
    if state and state.startswith(("40", *_ABOUT_THE_SERVER)):
        return HTTPException(503, f"The database could not finish this (SQLSTATE {state}). Try again.")
    return HTTPException(500, "gateledger failed. Its log says where.")


def describe(error: Exception) -> str:
    """An error for the log: its name, SQLSTATE and place, and nothing that could quote a row."""
    if not isinstance(error, psycopg.Error) or not error.sqlstate:
        return descriptors.SHORTAGE if descriptors.are_used_up() else type(error).__name__
    said = [error.diag.message_primary or ""] if error.sqlstate.startswith(_ABOUT_THE_SERVER) else []
    places = [line for line in (error.diag.context or "").splitlines() if line.startswith("PL/pgSQL function")]
    return "; ".join([f"{type(error).__name__}, SQLSTATE {error.sqlstate}", *said, *places])


async def handle(_: Request, error: Exception) -> Response:
    problem = as_http(error)
    response = refusal(problem.status_code, problem.detail)
    response.headers.update(problem.headers or {})
    return response


def _headers(status: int) -> dict[str, str] | None:
    if status == 401:
        return {"WWW-Authenticate": "Bearer"}
    return {"Retry-After": "2"} if status in (429, 503) else None
