import os
import signal
import socket
import subprocess
import threading
import time
from contextlib import contextmanager

import anyio
import httpx2
import uvicorn
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from gateledger.app import create_app
from gateledger.server.protocol import BoundedRequest
from gateledger.server.settings import Settings
from support.database import GATELEDGER


def eventually(check, seconds=30):
    """Wait for something that must come, and return it. The bound only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


@contextmanager
def asgi_server(make_app):
    """Serve an app on a free loopback port, in a thread. make_app is given the URL, which is also yielded."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        config = uvicorn.Config(make_app(url), http=BoundedRequest, log_config=None, timeout_graceful_shutdown=1)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        eventually(lambda: server.started or not thread.is_alive())
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


def serving(db, **settings):
    """Both halves of the real app, each with its own non-owner login."""
    defaults = {"agents_url": db.agents_url, "people_url": db.people_url}
    return asgi_server(lambda url: create_app(Settings(**{"public_url": url, **defaults, **settings})))


class ServeProcess:
    """The real `gateledger serve`, on a free port. Leaving the block is Ctrl-C."""

    def __init__(self, *arguments, command=(GATELEDGER, "serve", "--port", "0"), **options):
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            # A test run in the background would otherwise hand down an ignored SIGINT.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **options,
        )
        self.output = ""
        for line in self.process.stdout:
            self.output += line
            if line.startswith("gateledger is listening on "):
                self.url = line.split()[-1]
                return
        raise AssertionError(f"serve did not start:\n{self.output}")

    def stop(self, how=signal.SIGINT):
        if self.process.returncode is None:
            os.killpg(self.process.pid, how)
            self.output += self.process.communicate(timeout=60)[0]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class McpClient:
    """The official MCP client, one connection a call."""

    def __init__(self, url, key, query="tool_groups=gate_decisions", **options):
        self.url, self.key, self.options = f"{url}/mcp?{query}", key, options

    def tools(self):
        return {tool.name: tool for tool in self.run(lambda client: client.list_tools()).tools}

    def call(self, tool, /, **arguments):
        return self.run(lambda client: client.call_tool(tool, arguments))

    def run(self, action):
        async def run():
            async with (
                httpx2.AsyncClient(headers={"Authorization": f"Bearer {self.key}"}, timeout=60) as http,
                Client(streamable_http_client(self.url, http_client=http), **self.options) as client,
            ):
                return await action(client)

        # Its own thread, because a browser test has an event loop running in this one.
        with anyio.from_thread.start_blocking_portal() as portal:
            return portal.call(run)


def raw_tool_call(http, tool, arguments, query="tool_groups=gate_decisions", headers=None):
    """Call a tool with arguments as JSON text, for what no client library would send unchanged."""
    return http.post(
        f"/mcp?{query}",
        content=f'{{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{{"name":"{tool}","arguments":{arguments}}}}}',
        headers={"Accept": "application/json", "Content-Type": "application/json", **(headers or {})},
    )
