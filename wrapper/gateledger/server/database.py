"""One login's way to the database: each statement waits for its share, and none runs on the wrong schema."""

import asyncio
import time
from collections.abc import Sequence
from typing import Any, LiteralString

import psycopg
from starlette.exceptions import HTTPException

from gateledger.schema import check
from gateledger.server.errors import logger
from gateledger.server.pool import Pool
from gateledger.server.shares import Share, Shares

_SERVER = Share("server")


class Database:
    def __init__(self, url: str, size: int, timeout: float) -> None:
        self.pool = Pool(url, size)
        self._timeout = timeout
        self._shares = Shares(size)
        self._wrong_schema: str | None = None

    async def row(
        self, query: LiteralString, parameters: Sequence[Any] = (), share: Share = _SERVER
    ) -> tuple[Any, ...]:
        """Run one statement as its own transaction when its share has room, and give its one row."""
        if self._wrong_schema:
            raise HTTPException(503, self._wrong_schema)
        try:
            return await self._row(query, parameters, share)
        except psycopg.ProgrammingError:
            await self.check_schema()  # An upgrade may have taken the function away a moment ago.
            if self._wrong_schema:
                raise HTTPException(503, self._wrong_schema) from None
            raise

    async def check_schema(self) -> None:
        """Refuse every call for as long as the schema is not the one that this release serves."""
        try:
            problem = check.mismatch(*await self._row(check.VERSION_QUERY, (), Share("server", first=True)))
        except psycopg.errors.InvalidSchemaName:
            problem = check.NO_LEDGER
        except (psycopg.OperationalError, TimeoutError):
            return  # An outage says nothing of the schema.
        if problem and problem != self._wrong_schema:
            logger.error(problem)
        self._wrong_schema = problem

    async def _row(self, query: LiteralString, parameters: Sequence[Any], share: Share) -> tuple[Any, ...]:
        asked_at = time.monotonic()
        async with asyncio.timeout(self._timeout), self._shares.own(share), self._shares.lane(share):
            return await self.pool.row(query, parameters, asked_at)
