"""What is checked and read on every request: its host, its origin, its key and its body."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from gateledger.server.errors import refusal
from gateledger.server.settings import Settings

MAX_BODY = 1024 * 1024
_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


class SameSite:
    """Keeps other sites' pages away, whether by DNS rebinding (Host) or by a cross-site request (Origin)."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._public = urlsplit(settings.public_url).netloc.lower()
        self._hosts = {_without_port(host) for host in (*_LOOPBACK, self._public, *settings.allowed_hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refused = self._check(Headers(scope=scope)) if scope["type"] == "http" else None
        await (refused or self._app)(scope, receive, send)

    def _check(self, headers: Headers) -> Response | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if _without_port(host) not in self._hosts and "*" not in self._hosts:
            return refusal(421, f"The host {host!r} is not allowed. Name it in --allowed-host or --public-url.")
        if origin is not None and origin.lower().partition("://")[2] not in (host, self._public):
            return refusal(403, f"Requests from the origin {origin!r} are not allowed.")
        return None


def api_key(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return request.headers.get("x-api-key") or (token.strip() if scheme.lower() == "bearer" else "")


async def read_body(request: Request) -> bytes:
    """The body, refused as soon as it is known to be too long."""
    _check_size(int(request.headers.get("content-length", 0)))
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            _check_size(len(body))
    except ClientDisconnect:
        raise HTTPException(422, "The body was cut off.") from None
    return bytes(body)


def _check_size(size: int) -> None:
    if size > MAX_BODY:
        raise HTTPException(413, "The body is larger than the limit of 1 MiB.")


def _without_port(host: str) -> str:
    name, colon, port = host.lower().rpartition(":")
    return name if colon and port.isdigit() else host.lower()
