"""Whose share of the pool a page's database calls take."""

import asyncio
import json

import httpx
from starlette.applications import Starlette
from starlette.exceptions import HTTPException

from gateledger import web
from gateledger.server.settings import Settings
from gateledger.web.cookies import cookie_name

URL = "http://127.0.0.1"


class Recording:
    """Stands in for a database in which only ann has sessions."""

    def __init__(self):
        self.callers = []

    async def row(self, _query, parameters, share):
        self.callers.append(share.caller)
        if not parameters[0].startswith("real"):
            raise HTTPException(401)
        return (json.dumps({"viewer": {"name": "ann", "admin": False, "waiting": 0}}),)


def test_made_up_cookies_have_one_share_and_so_have_a_persons_sessions():
    database = Recording()
    transport = httpx.ASGITransport(Starlette(routes=web.routes(database, Settings(URL))))

    async def visit(*tokens):
        async with httpx.AsyncClient(transport=transport, base_url=URL) as http:
            return [
                (await http.get("/account", headers={"Cookie": f"{cookie_name(URL)}={t}"})).status_code for t in tokens
            ]

    assert asyncio.run(visit("a", "b", "a", "real-1", "real-2", "real-1", "real-2")) == [303] * 3 + [200] * 4
    assert database.callers == ["nobody"] * 5 + ["person ann"] * 2
