"""The client for plain functions."""

import functools
import inspect
from collections.abc import AsyncIterator, Awaitable, Callable, Generator, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ParamSpec, Self, TypeVar, Unpack, cast

from gateledger.asking.address import Address
from gateledger.asking.api import Api
from gateledger.asking.calls import Decision
from gateledger.client import invocation
from gateledger.client.drivers import Driver
from gateledger.client.invocation import Invocation
from gateledger.client.options import AskOptions, Options

P = ParamSpec("P")
T = TypeVar("T")


class Gate:
    """A connection to the approval gate. It can be shared between threads."""

    def __init__(
        self, url: str | None = None, api_key: str | None = None, *, request_timeout: float = 30, retry_for: float = 30
    ) -> None:
        """`retry_for` is how many seconds a gate that is restarting, or a 502, is tried again."""
        address = Address(url, api_key)
        self._api = Api(address.url, request_timeout=request_timeout, retry_for=retry_for)
        self._driver = Driver(address)

    def run(
        self,
        function: Callable[..., T],
        arguments: Mapping[str, Any],
        *,
        thread_id: str | None = None,
        **options: Unpack[Options],
    ) -> T:
        """Ask, wait, validate, and then call `function(**arguments)` once. `thread_id` resumes a thread."""
        _check(function, options)
        call = Invocation(self._api, function, arguments, thread_id, options)
        self._driver.run(call.obtain_permission())
        try:
            result = function(**call.arguments)
        except BaseException as error:
            self._driver.run(call.report(error))
            raise
        return cast(T, self._reported_at_its_end(call, result))

    def guard(self, **options: Unpack[Options]) -> Callable[[Callable[P, T]], Callable[P, T]]:
        """Make every call of a function go through `run`. Its arguments, defaults included, are the payload."""

        def decorate(function: Callable[P, T]) -> Callable[P, T]:
            _check(function, options)
            invocation.check_excluded(function, options)

            @functools.wraps(function)
            def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
                return cast(T, self.run(*invocation.by_name(function, args, kwargs), **options))

            return guarded

        return decorate

    def ask(self, tool_name: str, arguments: Mapping[str, Any], **options: Unpack[AskOptions]) -> Decision:
        """Propose a call, and return at once. No decision permits anything until it is spent."""
        return self._driver.run(invocation.ask(self._api, tool_name, arguments, options))

    def wait(self, thread: Decision | str, timeout: float | None = None) -> Decision:
        """The decision once a person has answered. After `timeout` seconds, it is returned still pending."""
        return self._driver.run(invocation.wait(self._api, thread, timeout))

    def spend(self, decision: Decision, arguments: Mapping[str, Any] | None = None) -> None:
        """Return only if the call may run now, with `arguments` if they are given. An approval is used up."""
        self._driver.run(invocation.spend(self._api, decision, arguments))

    def cancel(self, thread: Decision | str) -> Decision:
        """Withdraw a thread from the reviewers' inbox, if it is still open."""
        return self._driver.run(invocation.cancel(self._api, thread))

    def report(self, decision: Decision, error: BaseException | None = None) -> None:
        """Log that the call ran after `spend`, or what it raised."""
        self._driver.run(invocation.report(self._api, invocation.call_in(decision), decision.thread_id, error))

    def close(self) -> None:
        self._driver.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _reported_at_its_end(self, call: Invocation, result: Any) -> Any:
        """A function that returns a coroutine or a generator has not done its work yet."""

        @contextmanager
        def reporting() -> Iterator[None]:
            try:
                yield
            except BaseException as error:
                # A reader that has had enough is no failure.
                self._driver.run(call.report(None if isinstance(error, GeneratorExit) else error))
                raise
            self._driver.run(call.report(None))

        async def awaited(work: Awaitable[T]) -> T:
            with reporting():
                return await work

        def iterated() -> Generator[Any, Any, Any]:
            with reporting():
                return (yield from result)

        async def streamed() -> AsyncIterator[Any]:
            with reporting():
                async for item in result:
                    yield item

        if inspect.iscoroutine(result):
            return awaited(result)
        if inspect.isgenerator(result):
            return iterated()
        if inspect.isasyncgen(result):
            return streamed()
        with reporting():
            return result


def _check(function: Callable[..., object], options: Options) -> None:
    invocation.check(function, options)
    if any(map(inspect.iscoroutinefunction, (function, options.get("on_pending"), options.get("on_changes")))):
        raise TypeError("Gate takes a plain function, with plain callbacks. For async ones, use AsyncGate.")
