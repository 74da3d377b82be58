"""The client for async functions. A call that waits holds one connection, and no thread."""

import asyncio
import functools
import inspect
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from typing import Any, ParamSpec, Self, TypeVar, Unpack, cast

from gateledger.asking.address import Address
from gateledger.asking.api import Api
from gateledger.asking.calls import Decision
from gateledger.asking.outcomes import NotPermitted
from gateledger.asking.steps import Steps
from gateledger.client import invocation
from gateledger.client.drivers import AsyncDriver
from gateledger.client.invocation import Invocation, logger
from gateledger.client.options import AskOptions, Options

P = ParamSpec("P")
T = TypeVar("T")
_SECONDS_TO_TIDY = 5


class AsyncGate:
    """Gate's methods and options, for asyncio. Its callbacks may be async too."""

    def __init__(
        self, url: str | None = None, api_key: str | None = None, *, request_timeout: float = 30, retry_for: float = 30
    ) -> None:
        address = Address(url, api_key)
        self._api = Api(address.url, request_timeout=request_timeout, retry_for=retry_for)
        self._driver = AsyncDriver(address)
        self._tidying: set[asyncio.Task[None]] = set()

    async def run(
        self,
        function: Callable[..., Awaitable[T]] | Callable[..., T],
        arguments: Mapping[str, Any],
        *,
        thread_id: str | None = None,
        **options: Unpack[Options],
    ) -> T:
        """As Gate.run. If the task is cancelled before the function starts, it never does, and the thread closes."""
        invocation.check(function, options)
        call = Invocation(self._api, function, arguments, thread_id, options)
        try:
            await self._driver.run(call.obtain_permission())
        except asyncio.CancelledError:
            await self._tidy(call.negotiation.abandon())
            raise

        try:
            result = function(**call.arguments)
            if inspect.isawaitable(result):
                result = await result
            elif inspect.isgenerator(result) or inspect.isasyncgen(result):
                raise TypeError("The function returned a generator, which would run later, if at all. Return a list.")
        except (Exception, asyncio.CancelledError) as error:
            await self._tidy(call.report(error))
            raise
        await self._tidy(call.report(None))
        return cast(T, result)

    def guard(
        self, **options: Unpack[Options]
    ) -> Callable[[Callable[P, Awaitable[T]]], Callable[P, Coroutine[Any, Any, T]]]:
        """Make every call of an async function go through `run`."""

        def decorate(function: Callable[P, Awaitable[T]]) -> Callable[P, Coroutine[Any, Any, T]]:
            invocation.check(function, options)
            invocation.check_excluded(function, options)

            @functools.wraps(function)
            async def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
                return cast(T, await self.run(*invocation.by_name(function, args, kwargs), **options))

            return guarded

        return decorate

    async def ask(self, tool_name: str, arguments: Mapping[str, Any], **options: Unpack[AskOptions]) -> Decision:
        """As Gate.ask."""
        return await self._driver.run(invocation.ask(self._api, tool_name, arguments, options))

    async def wait(self, thread: Decision | str, timeout: float | None = None) -> Decision:
        """As Gate.wait. Cancelling it leaves the thread open, since a paused run may be taken up elsewhere."""
        return await self._driver.run(invocation.wait(self._api, thread, timeout))

    async def spend(self, decision: Decision, arguments: Mapping[str, Any] | None = None) -> None:
        """As Gate.spend."""
        await self._driver.run(invocation.spend(self._api, decision, arguments))

    async def cancel(self, thread: Decision | str) -> Decision:
        """As Gate.cancel."""
        return await self._driver.run(invocation.cancel(self._api, thread))

    async def report(self, decision: Decision, error: BaseException | None = None) -> None:
        """As Gate.report."""
        await self._tidy(invocation.report(self._api, invocation.call_in(decision), decision.thread_id, error))

    async def close(self) -> None:
        await asyncio.gather(*self._tidying)
        await self._driver.close()

    aclose = close

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def _tidy(self, steps: Steps[None]) -> None:
        """Run steps that a cancellation must not stop. The caller waits a few seconds for them, and no longer."""

        async def finish() -> None:
            try:
                await self._driver.run(steps)
            except NotPermitted as failure:
                logger.warning("The thread of a cancelled call could not be closed: %s", failure)

        task = asyncio.create_task(finish())
        self._tidying.add(task)
        task.add_done_callback(self._tidying.discard)
        await asyncio.wait([task], timeout=_SECONDS_TO_TIDY)
