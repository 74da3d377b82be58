"""What both clients do with a function and its arguments, apart from calling it."""

import functools
import inspect
import logging
from collections.abc import Callable, Mapping
from typing import Any

from gateledger.asking import negotiation
from gateledger.asking.api import Api
from gateledger.asking.calls import Call, Decision
from gateledger.asking.outcomes import NotPermitted
from gateledger.asking.steps import Consult, Steps
from gateledger.client.options import AskOptions, Options, Proposal, check_names, excluded
from gateledger.client.payloads import call_of, payload_of, private_copy

logger = logging.getLogger("gateledger.client")


class Invocation:
    """One run of a function: its negotiation, and the arguments that it gets if that succeeds."""

    def __init__(
        self,
        api: Api,
        function: Callable[..., Any],
        arguments: Mapping[str, Any],
        thread_id: str | None,
        options: Options,
    ) -> None:
        self._api, self._function, self._options = api, function, options
        self._unsent = {name: arguments[name] for name in excluded(options) & arguments.keys()}
        self._sent = private_copy(_sent(arguments, options))
        call = call_of(options.get("tool_name") or function.__name__, self._sent, options)
        self.negotiation = negotiation.Negotiation(api, call, thread_id)

    @property
    def arguments(self) -> dict[str, Any]:
        return self._sent | self._unsent

    def obtain_permission(self) -> Steps[Decision]:
        return self.negotiation.obtain_permission(self._options.get("timeout"), self._announce, self._revision)

    def report(self, error: BaseException | None) -> Steps[None]:
        return report(self._api, self.negotiation.call, self.negotiation.thread_id, error)

    def _announce(self, decision: Decision) -> object:
        on_pending = self._options.get("on_pending")
        return on_pending(self._proposal(decision)) if on_pending else None

    def _revision(self, decision: Decision) -> Steps[Call | None]:
        on_changes = self._options.get("on_changes")
        revised = (yield Consult(functools.partial(on_changes, self._proposal(decision)))) if on_changes else None
        if revised is None:
            return None
        # An argument that the revision drops would take its default unseen, so the default is proposed too.
        parameters = inspect.signature(self._function).parameters.values()
        dropped = {p.name: p.default for p in parameters if p.default is not p.empty and p.name in self._sent}
        self._sent = private_copy(dropped | _sent(revised, self._options))
        call = self.negotiation.call
        return call_of(call.tool_name, self._sent, self._options).replace(task_id=call.task_id)

    def _proposal(self, decision: Decision) -> Proposal:
        thread_id, task_id = decision.required("thread_id"), self.negotiation.call.task_id
        arguments = private_copy(self._sent)
        return Proposal(thread_id, task_id, arguments, decision.message, decision.review_url, decision.comments)


def check(function: Callable[..., object], options: Options) -> None:
    check_names(options, Options)
    if inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function):
        raise TypeError("Guard a plain function or a coroutine function. A generator runs later, if at all.")


def by_name(
    function: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> tuple[Callable[..., Any], dict[str, Any]]:
    """A call's arguments by name, defaults included, and a function that makes the call from such arguments."""
    signature = inspect.signature(function)
    bound = signature.bind(*args, **kwargs)
    bound.apply_defaults()
    # A method's object is no part of the call that a person approves.
    receiver = {"self", "cls"}.intersection(list(signature.parameters)[:1])
    # Policy sees **kwargs under their own names.
    spread = next((p.name for p in signature.parameters.values() if p.kind is p.VAR_KEYWORD), None)
    extra = bound.arguments.pop(spread) if spread else {}
    named = {name: value for name, value in bound.arguments.items() if name not in receiver}
    if named.keys() & extra.keys():
        raise TypeError(f"{function.__name__} got a keyword with the name of another parameter.")

    @functools.wraps(function)
    def call(**approved: Any) -> Any:
        bound.arguments = {name: bound.arguments[name] for name in receiver}
        bound.arguments |= {name: approved.pop(name) for name in named if name in approved}
        return function(*bound.args, **bound.kwargs, **approved)

    return call, named | extra


def check_excluded(function: Callable[..., object], options: Options) -> None:
    """A misspelt name would send the very argument that was meant to stay here."""
    parameters = inspect.signature(function).parameters
    takes_any = any(p.kind is p.VAR_KEYWORD for p in parameters.values())
    if not takes_any and (unknown := excluded(options) - parameters.keys()):
        raise TypeError(f"exclude names {min(unknown)!r}, which is no parameter of the function.")


def ask(api: Api, tool_name: str, arguments: Mapping[str, Any], options: AskOptions) -> Steps[Decision]:
    check_names(options, AskOptions)
    return api.ask(call_of(tool_name, _sent(arguments, options), options))


def wait(api: Api, thread: Decision | str, timeout: float | None) -> Steps[Decision]:
    deadline = negotiation.deadline_in(api, timeout)
    if isinstance(thread, str):
        thread = yield from api.look(thread, None)
    elif thread.thread_id and (thread.pending or thread.paused):
        thread = yield from api.look(thread.thread_id, thread.call)
    return (yield from negotiation.wait(api, thread, deadline))


def spend(api: Api, decision: Decision, arguments: Mapping[str, Any] | None) -> Steps[None]:
    if arguments is None and decision.call is None and decision.status == "approved":
        raise TypeError("This decision was found by its thread id, so spend needs the arguments that are to run.")
    call = call_in(decision)
    try:
        yield from negotiation.spend(
            api, decision, call if arguments is None else call.replace(payload=payload_of(arguments))
        )
    except NotPermitted as refusal:
        refusal.thread_id = decision.thread_id
        raise


def cancel(api: Api, thread: Decision | str) -> Steps[Decision]:
    if isinstance(thread, str):
        return (yield from api.cancel(thread))
    return (yield from api.cancel(thread.thread_id)) if thread.thread_id else thread


def report(api: Api, call: Call, thread_id: str | None, error: BaseException | None) -> Steps[None]:
    summary = f"{call.tool_name} ran." if error is None else f"{call.tool_name} raised {type(error).__name__}."
    try:
        yield from api.log(call, thread_id, "tool.succeeded" if error is None else "tool.failed", summary)
    except NotPermitted as failure:
        # The function has run. Raising NotPermitted now would invite a second run.
        logger.warning("%s That could not be logged: %s", summary, failure)


def call_in(decision: Decision) -> Call:
    return decision.call or Call(decision.required("task_id"), decision.required("tool_name"), "", {}, {})


def _sent(arguments: Mapping[str, Any], options: AskOptions) -> dict[str, Any]:
    left_out = excluded(options)
    return {name: value for name, value in dict(arguments).items() if name not in left_out}
