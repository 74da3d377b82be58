"""The REST baseline: Starlette routes with one SQL call and no key. python -m bench.bare_route DATABASE_URL"""

import json
import socket
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import uvicorn
from psycopg_pool import AsyncConnectionPool
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from gateledger.server.settings import Settings

TABLE = """
create table public.bare (
  id bigint generated always as identity primary key, task_id text, tool_name text, subject text, payload jsonb
)"""


def create_app(url: str) -> Starlette:
    pool = AsyncConnectionPool(url, min_size=1, max_size=Settings.pool_size, open=False, kwargs={"autocommit": True})

    async def read(request: Request) -> Response:
        async with pool.connection() as connection:
            query = "select to_jsonb(d)::text from gateledger_private.gate_decisions d where id = %s"
            cursor = await connection.execute(query, [request.path_params["id"]])
            ((row,),) = await cursor.fetchall()
        return Response(row, media_type="application/json")

    async def insert(request: Request) -> Response:
        call = await request.json()
        async with pool.connection() as connection:
            cursor = await connection.execute(
                "insert into public.bare values (default, %s, %s, %s, %s) returning id::text",
                [request.path_params["task_id"], call["tool_name"], call["subject"], json.dumps(call["payload"])],
            )
            ((row_id,),) = await cursor.fetchall()
        return Response(row_id, media_type="application/json")

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with pool:
            yield

    routes = [
        Route("/api/v1/gate_decisions/{id:int}", read),
        Route("/api/agent/tasks/{task_id}/requests", insert, methods=["POST"]),
    ]
    return Starlette(routes=routes, lifespan=lifespan)


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"The bare route is listening on http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    config = uvicorn.Config(create_app(sys.argv[1]), access_log=False, log_level="warning", server_header=False)
    uvicorn.Server(config).run([listener])
