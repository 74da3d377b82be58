"""Reads the hook's arguments and its input, and gives the host's answer."""

from __future__ import annotations

import signal
import sys
import time
from collections.abc import Callable

from gateledger.asking.outcomes import GateError, NotPermitted
from gateledger.hook import answers, asking, calls, hosts
from gateledger.hook.answers import Answer
from gateledger.hook.http import Route

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

_LARGEST_INPUT = 16 * 1024 * 1024
_LONGEST_WAIT = 86_400
_USAGE = "usage: gateledger hook {claude-code,codex,gemini} [options]"
_HELP = f"""{_USAGE}

Gate a coding agent's tool calls. It reads one call from standard input, asks the gate with the key in
GATELEDGER_API_KEY, and answers in the host's own way.

options:
  --wait SECONDS  how long to wait for a person (540, or 45 for gemini)
  --url URL       the gate, in place of GATELEDGER_URL. The environment's proxy is then not used
  --proxy URL     an http:// proxy on the way to the gate
  --after         the call has run: log its outcome, and deny nothing
  --print-config  print the host's settings, and write no file
  --managed       print them as system-wide settings, which a project cannot switch off
  -h, --help      show this
"""


class _UsageError(Exception):
    pass


class Options:
    def __init__(
        self, host: str, wait: float, url: str | None = None, proxy: str | None = None, after: bool = False
    ) -> None:
        self.host = host
        self.wait = wait
        self.url = url
        self.proxy = proxy
        self.after = after


def run(words: list[str]) -> Answer:
    try:
        names, given = _split(words)
        if given.keys() & {"-h", "--help"}:
            return Answer(output=_HELP)
        options = _options(names, given)
        if "--print-config" in given:
            from gateledger.hook.settings import printed

            return printed(options.host, options.wait, options.url, options.proxy, managed="--managed" in given)
        if "--managed" in given:
            raise _UsageError("--managed goes with --print-config")
    except _UsageError as error:
        return Answer(2, error=f"{_USAGE}\ngateledger hook: {error}")

    limit = hosts.GRACE + (0 if options.after else options.wait)

    def too_late(*_: object) -> NoReturn:
        raise GateError(f"There was no answer from the gate, or no input, within {limit:g} seconds.")

    signal.signal(signal.SIGALRM, too_late)
    signal.setitimer(signal.ITIMER_REAL, limit)
    try:
        return answer(options, sys.stdin.buffer.read)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def answer(options: Options, read: Callable[[int], bytes]) -> Answer:
    """What to tell the host, given a way to read so many bytes of its input."""
    host_has_gone, deadline, has_run = asking.watch_host(), time.monotonic() + options.wait, options.after
    try:
        try:
            given = _input(read(_LARGEST_INPUT + 1))
            if "hook_event_name" in given:
                has_run = str(given["hook_event_name"]).lower() in map(str.lower, hosts.HOSTS[options.host].after)
            if has_run:
                outcome = calls.outcome_from(options.host, given)
                message = asking.report(Route(options.url, options.proxy), outcome)
                return answers.after(options.host, message)
            call = calls.call_from(options.host, given)
        except ValueError as error:
            raise GateError(f"The hook cannot read its input. {error}.") from None
        route, wait = Route(options.url, options.proxy), deadline - time.monotonic()
        return answers.permitted(options.host, asking.obtain_permission(route, call, wait, host_has_gone))
    except NotPermitted as refusal:
        if has_run:  # A denial would hide the result of a call that has run.
            return Answer(error=f"gateledger did not log how this call went. {refusal}")
        return answers.refused(options.host, refusal)


def _input(text: bytes) -> dict[str, Any]:
    if len(text) > _LARGEST_INPUT:
        raise ValueError("It is larger than 16 MiB")
    return calls.read(text)


def _split(words: list[str]) -> tuple[list[str], dict[str, str]]:
    """Names, and options with their values. argparse takes a tenth of the hook's time to load."""
    names, given, rest = [], {}, iter(words)
    for word in rest:
        option, equals, value = word.partition("=")
        if option in ("--wait", "--url", "--proxy"):
            given[option] = value if equals else next(rest, "")
            if not given[option]:
                raise _UsageError(f"{option} needs a value")
        elif word in ("--after", "--print-config", "--managed", "--help", "-h"):
            given[word] = ""
        elif word.startswith("-"):
            raise _UsageError(f"there is no option {option}")
        else:
            names.append(word)
    return names, given


def _options(names: list[str], given: dict[str, str]) -> Options:
    if len(names) != 1 or names[0] not in hosts.HOSTS:
        raise _UsageError(f"invalid choice of host: {' '.join(names)!r}")
    wait = given.get("--wait", str(hosts.HOSTS[names[0]].default_wait))
    if not (wait.isascii() and wait.replace(".", "", 1).isdigit() and float(wait) <= _LONGEST_WAIT):
        raise _UsageError(f"--wait {wait!r} is not a number of seconds from 0 to {_LONGEST_WAIT}")
    return Options(names[0], float(wait), given.get("--url"), given.get("--proxy"), "--after" in given)
