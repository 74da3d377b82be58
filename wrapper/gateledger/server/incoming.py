"""What is checked on every request: its host, its origin and its length."""

import re
from urllib.parse import urlsplit

from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from gateledger.server.errors import TOO_LARGE, refusal
from gateledger.server.settings import Settings

MAX_BODY = 1024 * 1024
_ADDRESS = re.compile(r"[0-9.]+|\[[0-9a-f:.]+\]")
_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


class Doorway:
    """Limits bodies, and keeps other sites' pages away: DNS rebinding by Host, and cross-site requests by Origin."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._counting_app = app, RequestBodyLimitMiddleware(app, MAX_BODY)
        self._public = urlsplit(settings.public_url).netloc.lower()
        self._hosts = {_without_port(host) for host in (*_LOOPBACK, self._public, *settings.allowed_hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._choose(scope) if scope["type"] == "http" else self._app)(scope, receive, send)

    def _choose(self, scope: Scope) -> ASGIApp:
        headers = dict(scope["headers"])
        # A declared length is checked once, here. Only a body without one has to be counted as it comes.
        is_bounded = scope["method"] == "GET" or (b"content-length" in headers and b"transfer-encoding" not in headers)
        return self._refusal(headers, scope["path"]) or (self._app if is_bounded else self._counting_app)

    def _refusal(self, headers: dict[bytes, bytes], path: str) -> Response | None:
        host, origin = (headers.get(name, b"").decode("latin-1").lower() for name in (b"host", b"origin"))
        if _without_port(host) not in self._hosts and "*" not in self._hosts and not _is_probe(host, path):
            return refusal(421, f"The host {host!r} is not allowed. Name it in --allowed-host or --public-url.")
        if b"origin" in headers and origin.partition("://")[2] not in (host, self._public):
            return refusal(403, f"Requests from the origin {origin!r} are not allowed.")
        if int(headers.get(b"content-length", 0)) > MAX_BODY:
            return refusal(413, TOO_LARGE)
        return None


def _is_probe(host: str, path: str) -> bool:
    """A probe of /health calls the server by its address, which DNS rebinding cannot give to another site's page."""
    return path == "/health" and _ADDRESS.fullmatch(_without_port(host)) is not None


def _without_port(host: str) -> str:
    name, colon, port = host.lower().rpartition(":")
    return name if colon and port.isdigit() else host.lower()
