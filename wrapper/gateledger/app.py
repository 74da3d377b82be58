"""Puts the halves that the settings ask for into one Starlette app."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from gateledger import web
from gateledger.server import errors, postgrest, rest
from gateledger.server.background import repeating
from gateledger.server.database import Database
from gateledger.server.incoming import Doorway
from gateledger.server.keys import Keys
from gateledger.server.mcp import Mcp
from gateledger.server.settings import Settings
from gateledger.server.shares import Share
from gateledger.server.upkeep import Upkeep
from gateledger.server.waiting import Waiters


def create_app(settings: Settings | None = None) -> Starlette:
    settings = settings or Settings.inherited()
    routes: list[BaseRoute] = []
    databases: list[Database] = []
    services: list[AbstractAsyncContextManager[object]] = []

    def database(url: str) -> Database:
        databases.append(Database(url, settings.pool_size, settings.statement_timeout))
        services.append(repeating(databases[-1].check_schema))
        return databases[-1]

    if settings.agents_url:
        agents = database(settings.agents_url)
        waiters = Waiters(agents, settings.listen_url or settings.agents_url, settings.max_waiting)
        keys, pages_url = Keys(agents), settings.pages_url or settings.public_url
        mcp = Mcp(agents, keys, waiters, pages_url)
        routes += [*rest.routes(agents, keys, waiters, pages_url), *mcp.routes]
        routes += postgrest.routes(agents, keys, pages_url)
        services += [waiters.running(), mcp.manager.run()]

    if settings.people_url:
        people = database(settings.people_url)
        routes += web.routes(people, settings)
        services.append(Upkeep(people, settings.public_url).running())

    async def health(_: Request) -> Response:
        (report,) = await databases[0].row("select gateledger.health()::text", (), Share("health", first=True))
        return errors.json_response(200, report)

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            for service in (*databases, *services):
                await stack.enter_async_context(service)
            yield

    return Starlette(
        routes=[Route("/health", health), *routes],
        middleware=[Middleware(Doorway, settings=settings)],
        exception_handlers=dict.fromkeys(errors.FAILURES, errors.handle),
        lifespan=lifespan,
    )
