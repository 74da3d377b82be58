"""The pages, for signed-in people."""

from starlette.routing import BaseRoute

from gateledger.server.database import Database
from gateledger.server.settings import Settings


def routes(database: Database, settings: Settings) -> list[BaseRoute]:
    return []
