"""Holds clients until their thread is answered, on one LISTEN connection for all of them."""

import asyncio
import json
import signal
import threading
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from types import FrameType

import psycopg
from starlette.exceptions import HTTPException
from starlette.requests import Request

from gateledger.server.background import repeating
from gateledger.server.database import Database
from gateledger.server.pool import connect_options
from gateledger.server.shares import Share

LONGEST_WAIT = 25


@dataclass(eq=False)
class _Waiter:
    deadline: float
    woken: asyncio.Event = field(default_factory=asyncio.Event)

    def release(self) -> None:
        self.deadline = 0
        self.woken.set()

    async def release_on_disconnect(self, request: Request) -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        self.release()


class Waiters:
    def __init__(self, database: Database, listen_url: str, most: int) -> None:
        self._database, self._listen_url, self._most = database, listen_url, most
        self._by_thread: dict[str, set[_Waiter]] = {}
        self._by_caller: defaultdict[str, set[_Waiter]] = defaultdict(set)
        self._stopping = False

    async def hold(
        self, request: Request, caller: str, decision: str, seconds: float, poll: Callable[[str], Awaitable[str]]
    ) -> None:
        """Poll whenever the thread may have changed, until it is answered, the time is up or the client has left."""
        if not seconds or not (thread_id := _pending_thread(decision)):
            return
        self._make_room(caller)
        clock = asyncio.get_running_loop().time
        waiter = _Waiter(clock() + min(seconds, LONGEST_WAIT))
        self._by_thread.setdefault(thread_id, set()).add(waiter)
        self._by_caller[caller].add(waiter)
        watching = asyncio.create_task(waiter.release_on_disconnect(request))
        try:
            # The first poll covers an answer that came before this client was on the list.
            while _pending_thread(await poll(thread_id)) and clock() < waiter.deadline and not self._stopping:
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(waiter.deadline):
                        await waiter.woken.wait()
                waiter.woken.clear()
        finally:
            watching.cancel()
            self._by_caller[caller].discard(waiter)
            self._by_thread[thread_id].remove(waiter)
            if not self._by_thread[thread_id]:
                del self._by_thread[thread_id]

    def _make_room(self, caller: str) -> None:
        """When every place is taken, the key with the most gives one up: that client is told pending_review early."""
        if sum(map(len, self._by_caller.values())) < self._most:
            return
        own, most = len(self._by_caller[caller]), max(self._by_caller.values(), key=len)
        if len(most) <= own + 1:
            raise HTTPException(429, f"{self._most} clients are waiting already. Ask again shortly, or without wait.")
        most.pop().release()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                self._release_on(number)
        async with repeating(self._listen, self._sweep):
            yield

    async def _listen(self) -> None:
        async with await psycopg.AsyncConnection.connect(self._listen_url, **connect_options(self._listen_url)) as link:
            (standby,) = await (await link.execute("select pg_catalog.pg_is_in_recovery()")).fetchall()
            if standby[0]:
                return
            await link.execute("listen gateledger_threads")
            async for notice in link.notifies():
                self._wake(notice.payload)

    async def _sweep(self) -> None:
        """NOTIFY is only a hint: a pooler drops it, and a deadline sends none."""
        if self._by_thread:
            query = "select gateledger_app.answered_threads(%s)"
            (answered,) = await self._database.row(query, [list(self._by_thread)], Share("server", first=True))
            self._wake(*answered)

    def _wake(self, *thread_ids: str) -> None:
        for thread_id in thread_ids:
            for waiter in self._by_thread.get(thread_id, ()):
                waiter.woken.set()

    def _release_on(self, number: signal.Signals) -> None:
        """Answer the waiting clients when the server is told to stop. It would otherwise cut them off."""
        loop, stop_server = asyncio.get_running_loop(), signal.getsignal(number)

        def release(received: int, frame: FrameType | None) -> None:
            self._stopping = True
            loop.call_soon_threadsafe(lambda: self._wake(*self._by_thread))
            if callable(stop_server):
                stop_server(received, frame)

        signal.signal(number, release)


def _pending_thread(decision: str) -> str | None:
    fields = json.loads(decision)
    return str(fields["thread_id"]) if fields.get("next_action") == "wait" else None
