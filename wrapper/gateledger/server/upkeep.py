"""Runs maintenance and posts the outbox. SQL decides what is due, so any number of servers can."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import cached_property
from typing import Any

import httpx
import psycopg

from gateledger.server.background import repeating
from gateledger.server.database import Database

_IN_FLIGHT = 200
_DELIVERY_SECONDS = 10  # Half of the lease that claim_webhooks takes.


class Upkeep:
    def __init__(self, database: Database, public_url: str) -> None:
        self._database = database
        self._public_url = public_url
        self._deliveries: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async with repeating(self._maintain, self._post_due):
            yield
        # Whatever is cut off here goes out again when its lease ends.
        for delivery in self._deliveries:
            delivery.cancel()
        await asyncio.gather(*self._deliveries, return_exceptions=True)

    async def _maintain(self) -> bool:
        (done,) = await self._database.row("select gateledger.run_maintenance()")
        return bool(max(done.values()) >= 500)

    async def _post_due(self) -> bool:
        room = _IN_FLIGHT - len(self._deliveries)
        (due,) = await self._database.row("select gateledger_app.claim_webhooks(%s, %s)", [room, self._public_url])
        for delivery in due:
            task = asyncio.create_task(self._post(delivery))
            self._deliveries.add(task)
            task.add_done_callback(self._deliveries.discard)
        if not self._deliveries:
            return False
        # A delivery that ends makes room for its receiver's next.
        await asyncio.wait(self._deliveries, timeout=1, return_when=asyncio.FIRST_COMPLETED)
        return True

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
        with suppress(psycopg.OperationalError, TimeoutError):  # Unrecorded, it is sent again.
            await self._database.row(
                "select gateledger_app.finish_webhook(%s, %s, %s, %s, %s)",
                [delivery["id"], delivery["attempt"], status, failure, retry_after],
            )

    @cached_property
    def _tls(self) -> Any:
        return httpx.create_ssl_context()
