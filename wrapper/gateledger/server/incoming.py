"""What is checked on every request: its host, its origin and its length."""

import re
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from gateledger.server.errors import TOO_LARGE, refusal
from gateledger.server.settings import Settings

MAX_BODY = 1024 * 1024
_ADDRESS = re.compile(r"[0-9.]+|\[[0-9a-f:.]+\]")
_LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


class SameSite:
    """Keeps other sites' pages away, whether by DNS rebinding (Host) or by a cross-site request (Origin)."""

    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._public = urlsplit(settings.public_url).netloc.lower()
        self._hosts = {_without_port(host) for host in (*_LOOPBACK, self._public, *settings.allowed_hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refused = self._check(Headers(scope=scope), scope["path"]) if scope["type"] == "http" else None
        await (refused or self._app)(scope, receive, send)

    def _check(self, headers: Headers, path: str) -> Response | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if _without_port(host) not in self._hosts and "*" not in self._hosts and not _is_probe(host, path):
            return refusal(421, f"The host {host!r} is not allowed. Name it in --allowed-host or --public-url.")
        if origin is not None and origin.lower().partition("://")[2] not in (host, self._public):
            return refusal(403, f"Requests from the origin {origin!r} are not allowed.")
        # Starlette enforces the limit. It would refuse a declared length in plain text, and clients expect our JSON.
        if int(headers.get("content-length", 0)) > MAX_BODY:
            return refusal(413, TOO_LARGE)
        return None


def _is_probe(host: str, path: str) -> bool:
    """A probe of /health calls the server by its address, which DNS rebinding cannot give to another site's page."""
    return path == "/health" and _ADDRESS.fullmatch(_without_port(host)) is not None


def _without_port(host: str) -> str:
    name, colon, port = host.lower().rpartition(":")
    return name if colon and port.isdigit() else host.lower()
