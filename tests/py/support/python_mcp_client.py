"""The official Python client, used as tests/node/proxy/client.js is."""

import json
import os
import sys

import anyio
from mcp import Client, StdioServerParameters, stdio_client


async def main(command, *args):
    async with Client(stdio_client(StdioServerParameters(command=command, args=list(args), env=os.environ))) as client:
        await client.list_tools()
        while line := await anyio.to_thread.run_sync(sys.stdin.readline):
            result = await client.call_tool(**json.loads(line))
            print(result.model_dump_json(by_alias=True), flush=True)


if __name__ == "__main__":
    anyio.run(main, *sys.argv[1:])
