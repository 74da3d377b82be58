"""The client's public face: one call, or one decorator."""

import copy
import functools
import inspect
import logging
import math
import os
import time
import uuid
from collections.abc import Callable, Mapping
from typing import Any, Literal, ParamSpec, Self, TypedDict, TypeVar, Unpack

from gateledger.client.negotiation import Negotiation, OnChanges, OnPending
from gateledger.client.outcomes import GateError, NotPermitted
from gateledger.client.transport import Transport, configured_url, exact

logger = logging.getLogger("gateledger.client")

P = ParamSpec("P")
T = TypeVar("T")


class Options(TypedDict, total=False):
    tool_name: str
    """What policy knows the function as. By default, its name."""
    subject: str | Callable[[dict[str, Any]], str]
    """One line for the reviewer: a str.format template over the arguments, or a function of them."""
    task_id: str
    on_changes: OnChanges
    """Gives the revised arguments, or None to give up, which cancels the thread."""
    on_pending: OnPending
    """Told of each proposal that waits for a person. Save it here, to resume after a restart."""
    timeout: float | None
    """Seconds to wait for people. By default, until the thread expires."""
    workflow_name: str
    task_label: str
    preview: str
    summary: str
    risk_level: Literal["low", "medium", "high", "critical"]
    expires_in: int


_DETAILS = ("workflow_name", "task_label", "preview", "summary", "risk_level", "expires_in")


class Gate:
    """A connection to the approval gate. It can be shared between threads."""

    def __init__(self, url: str | None = None, api_key: str | None = None, *, request_timeout: float = 30) -> None:
        api_key = (api_key or os.environ.get("GATELEDGER_API_KEY", "")).strip()
        if not (api_key and api_key.isascii() and api_key.isprintable()):
            raise GateError("There is no usable API key. Set GATELEDGER_API_KEY to one with the request scope.")
        self._transport = Transport(url or configured_url(), api_key, request_timeout)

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
        tool_name = options.get("tool_name") or function.__name__
        subject, timeout = options.get("subject"), options.get("timeout")
        exact(arguments := copy.deepcopy(dict(arguments)))
        negotiation = Negotiation(
            transport=self._transport,
            tool_name=tool_name,
            subject=subject.format_map if isinstance(subject, str) else subject or (lambda _: f"Run {tool_name}"),
            arguments=arguments,
            task_id=options.get("task_id", "").strip() or f"task-{uuid.uuid4().hex[:12]}",
            details={name: value for name, value in options.items() if name in _DETAILS},
            defaults=lambda: _defaults(function),
            on_changes=options.get("on_changes"),
            on_pending=options.get("on_pending"),
            deadline=math.inf if timeout is None else time.monotonic() + timeout,
            thread_id=thread_id,
        )
        negotiation.obtain_permission()

        try:
            result = function(**negotiation.arguments)
        except BaseException as error:
            _log_outcome(negotiation, "tool.failed", f"{tool_name} raised {type(error).__name__}.")
            raise
        _log_outcome(negotiation, "tool.succeeded", f"{tool_name} ran.")
        return result

    def guard(self, **options: Unpack[Options]) -> Callable[[Callable[P, T]], Callable[P, T]]:
        """Make every call of a function go through `run`. Its arguments, defaults included, are the payload."""

        def decorate(function: Callable[P, T]) -> Callable[P, T]:
            _check(function, options)
            signature = inspect.signature(function)
            # A method's object is no part of the call that a person approves.
            receiver = {"self", "cls"}.intersection(list(signature.parameters)[:1])
            spread = next((p.name for p in signature.parameters.values() if p.kind is p.VAR_KEYWORD), None)

            @functools.wraps(function)
            def guarded(*args: P.args, **kwargs: P.kwargs) -> T:
                bound = signature.bind(*args, **kwargs)
                bound.apply_defaults()
                # Policy sees **kwargs under their own names.
                extra = bound.arguments.pop(spread) if spread else {}
                payload = {name: value for name, value in bound.arguments.items() if name not in receiver}
                if payload.keys() & extra.keys():
                    raise TypeError(f"{function.__name__} got a keyword with the name of another parameter.")

                @functools.wraps(function)
                def call(**approved: Any) -> T:
                    bound.arguments = {name: bound.arguments[name] for name in receiver}
                    bound.arguments |= {name: approved.pop(name) for name in payload if name in approved}
                    return function(*bound.args, **bound.kwargs, **approved)

                return self.run(call, payload | extra, **options)

            return guarded

        return decorate

    def close(self) -> None:
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _check(function: Callable[..., object], options: Options) -> None:
    if unknown := options.keys() - Options.__annotations__.keys():
        raise TypeError(f"There is no option {min(unknown)!r}.")
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        raise TypeError("Guard a plain function. From async code, call it through asyncio.to_thread.")


def _defaults(function: Callable[..., object]) -> dict[str, Any]:
    return {p.name: p.default for p in inspect.signature(function).parameters.values() if p.default is not p.empty}


def _log_outcome(negotiation: Negotiation, event_type: str, summary: str) -> None:
    try:
        negotiation.log(event_type, summary, {"thread_id": negotiation.thread_id})
    except NotPermitted as error:
        # The function has run. Raising NotPermitted now would invite a second run.
        logger.warning("%s That could not be logged: %s", summary, error)
