"""The page for an address that leads nowhere."""

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.routing import Match, Route
from starlette.types import Scope

from gateledger.web.visit import Visit


class BrowserRoute(Route):
    """Matches a browser's visits only, so that API clients keep their JSON errors."""

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        visited = scope.get("method") == "GET" and "text/html" in Headers(scope=scope).get("accept", "")
        # The router redirects a trailing slash, and the API answers for itself.
        if not visited or scope["path"].endswith("/") or scope["path"].startswith(("/api/", "/rpc/", "/mcp")):
            return Match.NONE, {}
        return super().matches(scope)


async def not_found(_: Visit) -> Response:
    raise HTTPException(404, "There is no page at this address.")
