"""Which connection the server's pool hands out."""

import asyncio
import time

import psycopg
import pytest

from gateledger.server.pool import Pool
from support.servers import eventually


async def backend(pool, seconds=0):
    (pid,) = await pool.row("select pg_backend_pid() from pg_sleep(%s)", [seconds], time.monotonic())
    return pid


def test_the_connection_that_was_used_last_is_used_next_and_all_are_closed_at_the_end(db):
    async def use():
        async with Pool(db.url, 3) as pool:
            together = set()
            while len(together) < 3:
                together |= set(await asyncio.gather(*(backend(pool, 0.05) for _ in range(3))))
            return together, {await backend(pool) for _ in range(6)}

    together, in_turn = asyncio.run(use())
    assert len(in_turn) == 1
    eventually(lambda: not db.rows("select 1 from pg_stat_activity where pid = any (%s)", list(together)))


def test_callers_that_wait_get_the_connection_in_their_order(db):
    order = []

    async def ask(pool, name, times):
        for _ in range(times):
            await backend(pool)
            order.append(name)

    async def use():
        async with Pool(db.url, 1) as pool:
            await backend(pool)
            await asyncio.gather(ask(pool, "eager", 3), ask(pool, "other", 1))

    asyncio.run(use())
    assert order == ["eager", "other", "eager", "eager"]


def test_a_connection_that_was_ended_is_replaced_whether_it_was_idle_or_in_use(db):
    async def use():
        async with Pool(db.url, 1) as pool:
            first = await backend(pool)
            db.rows("select pg_terminate_backend(%s, 10000)", first)
            second = await backend(pool)
            with pytest.raises(psycopg.errors.AdminShutdown):
                await pool.row("select pg_terminate_backend(pg_backend_pid())", [], time.monotonic())
            return {first, second, await backend(pool)}

    assert len(asyncio.run(use())) == 3
