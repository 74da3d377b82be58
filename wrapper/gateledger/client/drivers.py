"""Performs the state machine's steps with httpx: blocking, or on asyncio."""

import asyncio
import inspect
import ssl
import time
from typing import Any, TypeVar

import httpx

from gateledger.asking.address import Address, HttpProxy
from gateledger.asking.outcomes import GateError
from gateledger.asking.steps import Exchange, Pause, Reply, Silence, Steps, drive

T = TypeVar("T")
_MOST_IDLE = 20


def http_options(url: str, proxy: HttpProxy | None) -> dict[str, Any]:
    """For an httpx client of one URL. It goes by that proxy alone, and has no limit on connections."""
    try:
        httpx.URL(url)
    except httpx.InvalidURL as error:
        raise GateError(f"{url!r} is not the URL of a server: {error}") from None
    try:
        # Loading certificates is slow, and plain HTTP needs none.
        trust = (
            httpx.create_ssl_context() if url.lower().startswith("https:") else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        )
    except OSError as error:
        raise GateError(f"The certificates in SSL_CERT_FILE or SSL_CERT_DIR cannot be read: {error}") from None
    options = {"verify": trust, "trust_env": False, "limits": httpx.Limits(max_keepalive_connections=_MOST_IDLE)}
    if proxy is None:
        return options
    try:
        httpx.HTTPTransport(proxy=proxy.url, verify=trust).close()
    except ImportError:
        raise GateError(f'{proxy.variable} names a SOCKS proxy, which needs: pip install "httpx[socks]"') from None
    except (ValueError, httpx.InvalidURL):
        raise GateError(f"{proxy.variable} is not the URL of an HTTP or SOCKS 5 proxy.") from None
    return options | {"proxy": proxy.url}


class Driver:
    def __init__(self, address: Address) -> None:
        self._address = address
        self._http = httpx.Client(headers=address.headers, **http_options(address.url, address.proxy))

    def run(self, steps: Steps[T]) -> T:
        return drive(steps, self._exchange, time.sleep)

    def close(self) -> None:
        self._http.close()

    def _exchange(self, step: Exchange) -> Reply | Silence:
        deadline, body = time.monotonic() + step.seconds, bytearray()
        try:
            with self._http.stream(step.method, step.url, content=step.body, timeout=step.seconds) as response:
                # httpx times each read, so an answer that trickles would never end.
                for chunk in response.iter_bytes():
                    body += chunk
                    if time.monotonic() > deadline:
                        raise httpx.ReadTimeout("the answer did not end")
        except httpx.HTTPError as error:
            return _silence(error, self._address)
        return Reply(response.status_code, bytes(body))


class AsyncDriver:
    """Each exchange borrows a client of its own: httpx's pool takes time in the square of its connections."""

    def __init__(self, address: Address) -> None:
        self._address = address
        self._options = http_options(address.url, address.proxy)
        self._idle: dict[asyncio.AbstractEventLoop, list[httpx.AsyncClient]] = {}

    async def run(self, steps: Steps[T]) -> T:
        task = asyncio.current_task()
        assert task is not None
        cancellations = task.cancelling()
        answer: object = None
        while True:
            try:
                step = steps.send(answer)
            except StopIteration as end:
                result: T = end.value
                return result
            if isinstance(step, Exchange):
                answer = await self._exchange(step)
            elif isinstance(step, Pause):
                await asyncio.sleep(step.seconds)
                answer = None
            elif inspect.isawaitable(answer := step.callback()):
                answer = await answer
            # A library or a callback may have swallowed the cancellation. The call must not run all the same.
            if task.cancelling() > cancellations:
                raise asyncio.CancelledError

    async def close(self) -> None:
        for http in self._idle.pop(asyncio.get_running_loop(), []):
            await http.aclose()

    async def _exchange(self, step: Exchange) -> Reply | Silence:
        idle = self._idle_clients()
        http = idle.pop() if idle else httpx.AsyncClient(headers=self._address.headers, timeout=None, **self._options)
        try:
            async with asyncio.timeout(step.seconds):
                response = await http.request(step.method, step.url, content=step.body)
        except (httpx.HTTPError, OSError) as error:
            return _silence(error, self._address)
        finally:
            if len(idle) < _MOST_IDLE:
                idle.append(http)
            else:
                await http.aclose()
        return Reply(response.status_code, response.content)

    def _idle_clients(self) -> list[httpx.AsyncClient]:
        """A connection belongs to its event loop, and a gate may outlive several."""
        loop = asyncio.get_running_loop()
        if loop not in self._idle:
            self._idle = {other: idle for other, idle in list(self._idle.items()) if not other.is_closed()}
        return self._idle.setdefault(loop, [])


def _silence(error: Exception, address: Address) -> Silence:
    return Silence(f"{error!r}, by way of {address.proxy.variable}" if address.proxy else repr(error))
