"""Runs maintenance and posts the outbox. SQL decides what is due, so any number of servers can."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from functools import cached_property
from typing import Any, LiteralString

import httpx
import psycopg
from starlette.exceptions import HTTPException

from gateledger.server.background import repeating
from gateledger.server.database import Database
from gateledger.server.shares import Share

_FULL_BATCH = 100  # After this much of any kind of maintenance, more is likely to be waiting.
_IN_FLIGHT = 200
_DELIVERY_SECONDS = 10  # Half of the lease that claim_webhooks takes.
_OUTBOX = Share("the outbox")


class Upkeep:
    def __init__(self, database: Database, public_url: str) -> None:
        self._database = database
        self._public_url = public_url
        self._deliveries: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with repeating(self._maintain, self._post_due, self._notify_due):
            yield
        # Whatever is cut off here goes out again when its lease ends.
        for delivery in self._deliveries:
            delivery.cancel()
        await asyncio.gather(*self._deliveries, return_exceptions=True)

    async def _maintain(self) -> bool:
        (done,) = await self._database.row("select gateledger.run_maintenance()")
        return bool(max(done.values()) >= _FULL_BATCH)

    async def _post_due(self) -> bool:
        room = max(_IN_FLIGHT - len(self._deliveries), 0)
        (due,) = await self._database.row(
            "select gateledger_app.claim_webhooks(%s, %s)", [room, self._public_url], _OUTBOX
        )
        for delivery in due:
            self._start(self._post(delivery))
        if not self._deliveries:
            return False
        # A delivery that ends makes room for its receiver's next.
        await asyncio.wait(self._deliveries, timeout=1, return_when=asyncio.FIRST_COMPLETED)
        return True

    async def _notify_due(self) -> None:
        (due,) = await self._database.row("select gateledger_app.claim_notices(%s)", [self._public_url], _OUTBOX)
        for notice in due:
            self._start(self._notify(notice))

    def _start(self, delivery: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(delivery)
        self._deliveries.add(task)
        task.add_done_callback(self._deliveries.discard)

    async def _notify(self, notice: dict[str, Any]) -> None:
        result = await asyncio.to_thread(_send, notice)
        await self._record("select gateledger_app.finish_notice(%s, %s, %s)", notice["target"], notice["ids"], result)

    async def _post(self, delivery: dict[str, Any]) -> None:
        status, failure, retry_after = None, None, None
        try:
            async with (
                asyncio.timeout(_DELIVERY_SECONDS),
                httpx.AsyncClient(verify=self._tls, timeout=None, follow_redirects=False) as http,
                # Streamed, so that the answer's body is never read.
                http.stream("POST", delivery["url"], content=delivery["body"], headers=delivery["headers"]) as answer,
            ):
                status, retry_after = answer.status_code, answer.headers.get("retry-after")
        except Exception as error:  # However it failed, the attempt is recorded and retried.
            failure = type(error).__name__
        query = "select gateledger_app.finish_webhook(%s, %s, %s, %s, %s)"
        await self._record(query, delivery["id"], delivery["attempt"], status, failure, retry_after)

    async def _record(self, query: LiteralString, *outcome: object) -> None:
        with suppress(psycopg.OperationalError, TimeoutError, HTTPException):  # Unrecorded, it is sent again.
            await self._database.row(query, outcome, _OUTBOX)

    @cached_property
    def _tls(self) -> Any:
        return httpx.create_ssl_context()


def _send(notice: dict[str, Any]) -> str:
    from gateledger import notices  # Apprise is slow to load, and this thread holds up nobody.

    return notices.send(notice["url"], notice["title"], notice["bodies"])
