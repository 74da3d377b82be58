"""A pool of one login's connections, which fails fast while Postgres is away and recovers by itself."""

import asyncio
import logging
import select
import time
from collections.abc import Sequence
from functools import cached_property
from typing import Any, LiteralString, Self

import psycopg
from psycopg_pool import AsyncConnectionPool, PoolTimeout
from starlette.exceptions import HTTPException

from gateledger.schema import check

logger = logging.getLogger("gateledger")
# The pool warns of every failed attempt, several times a second. _Connection tells of an outage once.
logging.getLogger("psycopg.pool").setLevel(logging.ERROR)

_RECONNECT_SECONDS = 0.5
_unreachable: set[str] = set()


class _Connection(psycopg.AsyncConnection[tuple[Any, ...]]):
    @classmethod
    async def connect(cls, conninfo: str = "", **options: Any) -> Self:
        try:
            connection = await super().connect(conninfo, **options)
        except psycopg.Error as error:
            if conninfo not in _unreachable:
                _unreachable.add(conninfo)
                logger.warning("The database is unreachable, and will be retried: %s", " ".join(str(error).split()))
            raise
        if conninfo in _unreachable:
            _unreachable.remove(conninfo)
            logger.warning("The database is reachable again.")
        return connection

    @cached_property
    def kept_cursor(self) -> psycopg.AsyncCursor[tuple[Any, ...]]:
        """A cursor remembers how to adapt the values of its last query, which a new one has to work out."""
        return self.cursor()


async def _prepare_if_direct(connection: _Connection) -> None:
    """Prepared statements belong to a session, which a transaction pooler swaps. A pooler makes up its process id."""
    cursor = await connection.execute("select pg_catalog.pg_backend_pid()")
    if await cursor.fetchone() == (connection.info.backend_pid,):
        connection.prepare_threshold = 5


class Database:
    def __init__(self, url: str, size: int, timeout: float) -> None:
        self._timeout = timeout
        self._failed_at = 0.0
        self._wrong_schema: str | None = None
        self._pool = AsyncConnectionPool(
            url,
            connection_class=_Connection,
            min_size=1,
            max_size=size,
            open=False,
            configure=_prepare_if_direct,
            kwargs={
                "autocommit": True,
                "prepare_threshold": None,
                "connect_timeout": 2,
                "client_encoding": "utf8",
            },
            # Give up at once instead of backing off: the next request tries again.
            reconnect_timeout=0,
            reconnect_failed=self._note_failure,
        )

    async def __aenter__(self) -> Self:
        await self._pool.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._pool.close()

    async def row(self, query: LiteralString, parameters: Sequence[Any] = ()) -> tuple[Any, ...]:
        """Run one statement as its own transaction, and give its one row."""
        if self._wrong_schema:
            raise HTTPException(503, self._wrong_schema)
        try:
            return await self._row(query, parameters)
        except psycopg.ProgrammingError:
            await self.check_schema()  # An upgrade may have taken the function away a moment ago.
            if self._wrong_schema:
                raise HTTPException(503, self._wrong_schema) from None
            raise

    async def check_schema(self) -> None:
        """Refuse every call for as long as the schema is not the one that this release serves."""
        try:
            problem = check.mismatch(*await self._row(check.VERSION_QUERY, ()))
        except psycopg.errors.InvalidSchemaName:
            problem = check.NO_LEDGER
        except (psycopg.OperationalError, TimeoutError):
            return  # An outage says nothing of the schema.
        if problem and problem != self._wrong_schema:
            logger.error(problem)
        self._wrong_schema = problem

    async def _row(self, query: LiteralString, parameters: Sequence[Any]) -> tuple[Any, ...]:
        async with asyncio.timeout(self._timeout):
            connection = await self._connection()
            try:
                cursor = await connection.kept_cursor.execute(query, parameters)
                (row,) = await cursor.fetchall()
                return row
            finally:
                await self._pool.putconn(connection)

    async def _connection(self) -> _Connection:
        asked_at = time.monotonic()
        while True:
            try:
                connection = await self._pool.getconn(_RECONNECT_SECONDS)
            except PoolTimeout:
                # A busy pool is worth waiting for. An unreachable database is not.
                if self._failed_at > asked_at:
                    raise
                continue
            # An idle connection has nothing to read, unless the server said goodbye. Asking costs no round trip.
            poll = select.poll()
            poll.register(connection.fileno(), select.POLLIN)
            if not poll.poll(0):
                return connection
            await connection.close()
            await self._pool.putconn(connection)

    async def _note_failure(self, _: object) -> None:
        self._failed_at = time.monotonic()
