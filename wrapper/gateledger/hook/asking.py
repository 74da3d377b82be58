"""Asks the gate about one call, or tells it how one went."""

from __future__ import annotations

import os
import select
import time
from collections.abc import Callable

from gateledger.asking.api import Api
from gateledger.asking.calls import Call, Decision
from gateledger.asking.negotiation import Negotiation
from gateledger.asking.outcomes import GateError
from gateledger.asking.steps import Exchange, Reply, Silence, drive
from gateledger.hook import hosts
from gateledger.hook.http import Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A hook that is killed cannot say that it has gone, so each promise to wait is good for little more than one poll.
_POLL, _PROMISE = 5, 12


def obtain_permission(route: Route, call: Call, wait: float, host_has_gone: Callable[[], bool]) -> Decision:
    """The decision that lets the call run. Otherwise it raises NotPermitted."""
    api = Api(route.address.url, request_timeout=hosts.GRACE, retry_for=min(wait, hosts.GRACE), longest_poll=_POLL)
    negotiation, waited_on = Negotiation(api, call), list[Decision]()

    def promise(seconds: int) -> None:
        for decision in waited_on:
            route.exchange(api.waiting(decision.required("thread_id"), seconds))

    def exchange(step: Exchange) -> Reply | Silence:
        # An approval that is spent for a host that has gone is lost to its retry.
        if host_has_gone():
            raise GateError("The host stopped waiting for the hook.")
        if step.method == "GET":
            promise(_PROMISE)
        return route.exchange(step)

    try:
        return drive(negotiation.obtain_permission(wait, waited_on.append), exchange, time.sleep)
    except BaseException:
        promise(0)
        raise


def report(route: Route, outcome: dict[str, Any]) -> str | None:
    """Logs an outcome, and gives the words of whoever approved the call."""
    api = Api(route.address.url, request_timeout=3, retry_for=0)
    message: str | None = drive(api.report(outcome), route.exchange, time.sleep).get("message")
    return message


def watch_host() -> Callable[[], bool]:
    """Gives a test of whether the host has gone: the hook has another parent, or nobody reads its errors."""
    parent, errors = os.getppid(), select.poll()
    errors.register(2, select.POLLERR | select.POLLHUP)
    return lambda: os.getppid() != parent or bool(errors.poll(0))
