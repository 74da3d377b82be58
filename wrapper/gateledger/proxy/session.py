"""One run of the proxy, from its client's first line to its server's end."""

import asyncio
import signal
from contextlib import suppress

from gateledger.asking.address import Address
from gateledger.asking.api import Api
from gateledger.client.drivers import AsyncDriver
from gateledger.proxy import stdio
from gateledger.proxy.patience import GRACE
from gateledger.proxy.relay import Ends, Relay, Settings
from gateledger.proxy.server import Server

_SECONDS_TO_FINISH = 30


async def run(settings: Settings, address: Address, server: Server, log: stdio.Log) -> int:
    """Gives the server's exit status, or 0 if it had to be stopped."""
    loop = asyncio.get_running_loop()

    def to_client(line: bytes) -> None:
        try:
            stdio.write_all(1, line)
        except OSError:
            loop.call_soon(end, 0)

    def end(seconds: float) -> None:
        relay.close("The client has disconnected.")
        server.hang_up()
        loop.call_later(seconds, lambda: serving.cancelling() or serving.cancel())

    retry_for = GRACE if settings.wait is None else min(settings.wait, GRACE)
    api = Api(address.url, request_timeout=GRACE, retry_for=retry_for)
    driver = AsyncDriver(address)
    relay = Relay(settings, api, driver, Ends(to_client, server.send, log.say))
    serving = asyncio.create_task(server.serve(relay.from_server))
    with suppress(NotImplementedError):  # Windows has no such handlers.
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, end, 0)
    stdio.read_input(relay.from_client, lambda: end(_SECONDS_TO_FINISH))

    await asyncio.wait([serving])
    relay.close("The MCP server has ended.")
    await relay.finish()
    await driver.close()
    return 0 if serving.cancelled() else serving.result()
