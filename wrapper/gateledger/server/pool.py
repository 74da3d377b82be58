"""A pool of one login's connections, which fails fast while Postgres is away and recovers by itself."""

import logging
import os
import select
import time
from collections.abc import Sequence
from functools import cached_property
from typing import Any, LiteralString, Self

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from psycopg_pool import AsyncConnectionPool, PoolTimeout

from gateledger import descriptors
from gateledger.server.errors import logger

# The pool warns of every failed attempt, several times a second. _Connection tells of an outage once.
logging.getLogger("psycopg.pool").setLevel(logging.ERROR)

_RECONNECT_SECONDS = 0.5
_unreachable: set[str] = set()


def connect_options(url: str) -> dict[str, Any]:
    """What every connection of the server has. A connect_timeout in the URL or the environment holds."""
    seconds = conninfo_to_dict(url).get("connect_timeout", os.environ.get("PGCONNECT_TIMEOUT", 2))
    return {"autocommit": True, "prepare_threshold": None, "connect_timeout": seconds, "client_encoding": "utf8"}


class _Connection(psycopg.AsyncConnection[tuple[Any, ...]]):
    @classmethod
    async def connect(cls, conninfo: str = "", **options: Any) -> Self:
        try:
            connection = await super().connect(conninfo, **options)
        except psycopg.Error as error:
            if conninfo not in _unreachable and not descriptors.are_used_up():
                _unreachable.add(conninfo)
                logger.warning("The database is unreachable, and will be retried: %s", " ".join(str(error).split()))
            raise
        if conninfo in _unreachable:
            _unreachable.remove(conninfo)
            logger.warning("The database is reachable again.")
        connection.add_notice_handler(_log_warning)
        return connection

    @cached_property
    def kept_cursor(self) -> psycopg.AsyncCursor[tuple[Any, ...]]:
        """A cursor remembers how to adapt the values of its last query, which a new one has to work out."""
        return self.cursor()


def _log_warning(notice: psycopg.errors.Diagnostic) -> None:
    """SQL turns some errors, such as a deadlock, into a refusal. It then warns, so that they are still logged."""
    if (notice.message_primary or "").startswith("gateledger: "):
        logger.warning(notice.message_primary)


async def _prepare_if_direct(connection: _Connection) -> None:
    """Prepared statements belong to a session, which a transaction pooler swaps. A pooler makes up its process id."""
    cursor = await connection.execute("select pg_catalog.pg_backend_pid()")
    if await cursor.fetchone() == (connection.info.backend_pid,):
        connection.prepare_threshold = 5


class Pool:
    def __init__(self, url: str, size: int) -> None:
        self._failed_at = self._used_at = 0.0
        self._busy = self._waiting = 0
        # psycopg's pool takes its connections in turn. The one that was used last is still in the processor's caches,
        # and answers sooner. So those that were just used are held here, and taken from the end.
        self._warm: list[_Connection] = []
        self._pool = AsyncConnectionPool(
            url,
            connection_class=_Connection,
            min_size=1,
            max_size=size,
            open=False,
            configure=_prepare_if_direct,
            kwargs=connect_options(url),
            # Give up at once instead of backing off: the next request tries again.
            reconnect_timeout=0,
            reconnect_failed=self._note_failure,
        )

    async def __aenter__(self) -> Self:
        await self._pool.open()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.return_warm()
        await self._pool.close()

    async def row(self, query: LiteralString, parameters: Sequence[Any], asked_at: float) -> tuple[Any, ...]:
        connection = await self._connection(asked_at)
        self._busy += 1
        try:
            cursor = await connection.kept_cursor.execute(query, parameters)
            (row,) = await cursor.fetchall()
            return row
        finally:
            self._busy, self._used_at = self._busy - 1, time.monotonic()
            if self._waiting or connection.pgconn.transaction_status != TransactionStatus.IDLE:
                await self._pool.putconn(connection)
            else:
                self._warm.append(connection)

    async def return_warm(self) -> None:
        """Call it now and then, so that psycopg's pool can retire connections that are old or seldom needed."""
        while self._warm:
            await self._pool.putconn(self._warm.pop())

    async def _connection(self, asked_at: float) -> _Connection:
        # A busy pool is worth waiting for, even one that may not grow. An unreachable database is not.
        while self._failed_at <= asked_at or self._busy or time.monotonic() - self._used_at < _RECONNECT_SECONDS:
            self._waiting += 1
            try:
                connection = self._warm.pop() if self._warm else await self._pool.getconn(_RECONNECT_SECONDS)
            except PoolTimeout:
                continue
            finally:
                self._waiting -= 1
            # An idle connection has nothing to read, unless the server said goodbye. Asking costs no round trip.
            poll = select.poll()
            poll.register(connection.fileno(), select.POLLIN)
            if not poll.poll(0):
                return connection
            await connection.close()
            await self._pool.putconn(connection)
        raise PoolTimeout

    async def _note_failure(self, _: object) -> None:
        self._failed_at = time.monotonic()
