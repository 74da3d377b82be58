"""Puts the halves that the settings ask for into one Starlette app."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from typing import LiteralString
from urllib.parse import urlsplit

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from gateledger import descriptors, web
from gateledger.server import errors, postgrest, rest
from gateledger.server.background import repeating
from gateledger.server.database import Database
from gateledger.server.incoming import Doorway
from gateledger.server.keys import Keys
from gateledger.server.mcp import Mcp
from gateledger.server.prefix import Prefix
from gateledger.server.settings import Settings
from gateledger.server.shares import Share
from gateledger.server.upkeep import Upkeep
from gateledger.server.waiting import Waiters


def create_app(settings: Settings | None = None) -> Starlette:
    settings = settings or Settings.inherited()
    routes: list[BaseRoute] = []
    databases: list[Database] = []
    services: list[AbstractAsyncContextManager[object]] = [repeating(_report_shortage, pause=5)]

    def database(url: str) -> Database:
        databases.append(Database(url, settings.pool_size, settings.statement_timeout))
        services.append(repeating(databases[-1].check_schema, databases[-1].pool.return_warm))
        return databases[-1]

    if settings.agents_url:
        agents = database(settings.agents_url)
        waiters = Waiters(agents, settings.listen_url or settings.agents_url, settings.max_waiting)
        keys, pages_url = Keys(agents), settings.people_reach
        mcp = Mcp(agents, keys, waiters, pages_url)
        routes += postgrest.routes(agents, keys, pages_url)
        routes += [*rest.routes(agents, keys, waiters, settings), *mcp.routes]
        services += [waiters.running(), mcp.manager.run()]

    if settings.people_url:
        people = database(settings.people_url)
        routes += web.routes(people, settings)
        services.append(Upkeep(people, settings.people_reach).running())

    async def health(_: Request) -> Response:
        query: LiteralString = "select gateledger.health()::text from gateledger_app.require_room()"
        (report,) = await databases[0].row(query, (), Share("health", first=True))
        return errors.json_response(200, report)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            for service in (*(database.pool for database in databases), *services):
                await stack.enter_async_context(service)
            yield

    paths = [urlsplit(url).path for url in (settings.public_url, settings.people_reach)]
    prefix = [Middleware(Prefix, paths=paths)] if any(paths) else []
    return Starlette(
        routes=[*routes, Route("/health", health)],
        middleware=[*prefix, Middleware(Doorway, settings=settings)],
        exception_handlers=dict.fromkeys(errors.FAILURES, errors.handle),
        lifespan=lifespan,
    )


async def _report_shortage() -> None:
    """Without a descriptor, the event loop drops each new connection and says nothing."""
    if descriptors.are_used_up():
        errors.logger.error(
            "%s, so new connections are dropped. Raise its hard limit: ulimit -Hn.", descriptors.SHORTAGE
        )
