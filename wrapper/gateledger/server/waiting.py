"""Holds clients until their thread is answered, on one LISTEN connection for all of them."""

import asyncio
import signal
import threading
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from types import FrameType
from typing import Any

import psycopg
from starlette.exceptions import HTTPException

from gateledger.server.background import repeating
from gateledger.server.database import Database

LONGEST_WAIT = 25


class Waiters:
    def __init__(self, database: Database, listen_url: str, most: int) -> None:
        self._database = database
        self._listen_url = listen_url
        self._most = most
        self._count = 0
        self._events: dict[str, set[asyncio.Event]] = {}
        self._stopping = False

    async def hold(
        self, decision: dict[str, Any], seconds: float, poll: Callable[[], Awaitable[dict[str, Any]]]
    ) -> None:
        """Poll again whenever the thread may have changed, until it is answered or the time is up."""
        if not seconds or decision.get("status") != "pending_review":
            return
        if self._count >= self._most:
            raise HTTPException(429, f"{self._most} clients are waiting already. Ask again shortly, or without wait.")

        thread_id, woken = decision["thread_id"], asyncio.Event()
        clock = asyncio.get_running_loop().time
        deadline = clock() + min(seconds, LONGEST_WAIT)
        self._events.setdefault(thread_id, set()).add(woken)
        self._count += 1
        try:
            # The first poll covers an answer that came before this client was on the list.
            while (await poll()).get("status") == "pending_review" and clock() < deadline and not self._stopping:
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(deadline):
                        await woken.wait()
                woken.clear()
        finally:
            self._count -= 1
            self._events[thread_id].remove(woken)
            if not self._events[thread_id]:
                del self._events[thread_id]

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                self._release_on(number)
        async with repeating(self._listen, self._sweep):
            yield

    async def _listen(self) -> None:
        async with await psycopg.AsyncConnection.connect(self._listen_url, autocommit=True, connect_timeout=5) as link:
            (standby,) = await (await link.execute("select pg_catalog.pg_is_in_recovery()")).fetchall()
            if standby[0]:
                return
            await link.execute("listen gateledger_threads")
            async for notice in link.notifies():
                self._wake(notice.payload)

    async def _sweep(self) -> None:
        """NOTIFY is only a hint: a pooler drops it, and a deadline sends none."""
        if self._events:
            query = "select gateledger_app.answered_threads(%s)"
            (answered,) = await self._database.row(query, [list(self._events)])
            self._wake(*answered)

    def _wake(self, *thread_ids: str) -> None:
        for thread_id in thread_ids:
            for event in self._events.get(thread_id, ()):
                event.set()

    def _release_on(self, number: signal.Signals) -> None:
        """Answer the waiting clients when the server is told to stop. It would otherwise cut them off."""
        loop, stop_server = asyncio.get_running_loop(), signal.getsignal(number)

        def release(received: int, frame: FrameType | None) -> None:
            self._stopping = True
            loop.call_soon_threadsafe(lambda: self._wake(*self._events))
            if callable(stop_server):
                stop_server(received, frame)

        signal.signal(number, release)
