"""Reads a request's API key, and finds that key's share of the connections."""

from starlette.requests import Request

from gateledger.server.database import Database
from gateledger.server.shares import Share

NO_KEY = Share("no key")


def api_key(request: Request) -> str:
    if key := request.headers.get("x-api-key"):
        return key
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else request.headers.get("apikey", "")


class Keys:
    """This admits nobody: SQL checks the key in every call."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._known: dict[str, tuple[str, frozenset[str]]] = {}

    async def share(self, key: str, call: str = "") -> Share:
        """The share for a call to the function or tool of that name. All made-up keys together have one."""
        if key not in self._known:
            query = "select * from gateledger_app.identify(%s)"
            key_id, first_calls = await self._database.row(query, [key], Share("new keys", first=True))
            if key_id is None:
                return NO_KEY
            self._known[key] = f"key {key_id}", frozenset(first_calls)
        caller, first_calls = self._known[key]
        return Share(caller, call in first_calls)
