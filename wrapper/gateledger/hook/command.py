"""Reads the hook's arguments and its input, and asks the gate."""

import argparse
import os
import select
import signal
import sys
import time
from typing import NoReturn

from gateledger.asking.address import Address
from gateledger.asking.api import Api
from gateledger.asking.negotiation import Negotiation
from gateledger.asking.outcomes import GateError, NotPermitted
from gateledger.asking.steps import Exchange, Reply, Silence, drive
from gateledger.hook import calls, hosts
from gateledger.hook.http import exchange

_LARGEST_INPUT = 16 * 1024 * 1024
_LONGEST_WAIT = 86_400


def run(words: list[str]) -> str | None:
    """The reason to deny, or None."""
    options = _parser().parse_args(words)
    wait = hosts.HOSTS[options.host].default_wait if options.wait is None else options.wait
    if options.print_config:
        _print_config(options.host, wait)
        return None
    try:
        _obtain_permission(options.host, wait)
    except NotPermitted as refusal:
        return refusal.for_model
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)  # It must not go off where nothing would catch it.
    return None


def _obtain_permission(host: str, wait: float) -> None:
    def too_late(*_: object) -> NoReturn:
        raise GateError(f"There was no answer from the gate, or no input, within {wait + hosts.GRACE:g} seconds.")

    signal.signal(signal.SIGALRM, too_late)
    signal.setitimer(signal.ITIMER_REAL, wait + hosts.GRACE)
    parent, deadline = os.getppid(), time.monotonic() + wait

    if len(text := sys.stdin.buffer.read(_LARGEST_INPUT + 1)) > _LARGEST_INPUT:
        raise GateError("The hook's input is larger than 16 MiB.")
    try:
        call = calls.call_from(host, calls.read(text))
    except ValueError as error:
        raise GateError(f"The hook cannot read its input. {error}.") from None
    address = Address()

    def exchange_for_the_host(step: Exchange) -> Reply | Silence:
        # An approval that is spent for a host that has gone is lost to its retry.
        if os.getppid() != parent or _nobody_reads(sys.stderr.fileno()):
            raise GateError("The host stopped waiting for the hook.")
        return exchange(address, step)

    api = Api(address.url, request_timeout=hosts.GRACE, retry_for=min(wait, hosts.GRACE))
    drive(Negotiation(api, call).obtain_permission(deadline - time.monotonic()), exchange_for_the_host, time.sleep)


def _nobody_reads(descriptor: int) -> bool:
    watch = select.poll()
    watch.register(descriptor, select.POLLERR | select.POLLHUP)
    return any(events & (select.POLLERR | select.POLLHUP) for _, events in watch.poll(0))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="gateledger hook",
        description="Gate a coding agent's tool calls. It reads one call from standard input, and asks the server at"
        " GATELEDGER_URL with the key in GATELEDGER_API_KEY. It exits with 0 to permit, and otherwise with 2.",
        # A stated width saves importing shutil to ask the terminal.
        formatter_class=lambda prog: argparse.HelpFormatter(prog, width=100),
        allow_abbrev=False,
    )
    parser.add_argument("host", choices=list(hosts.HOSTS))
    parser.add_argument(
        "--wait", type=_seconds, metavar="SECONDS", help="how long to wait for a person (540, or 45 for gemini)"
    )
    parser.add_argument("--print-config", action="store_true", help="print the host's settings, and write no file")
    return parser


def _seconds(text: str) -> float:
    if not (text.isascii() and text.replace(".", "", 1).isdigit() and float(text) <= _LONGEST_WAIT):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds from 0 to {_LONGEST_WAIT}")
    return float(text)


def _print_config(host: str, wait: float) -> None:
    import json
    import shlex

    from gateledger.asking.program import own_command

    print(json.dumps(hosts.settings(host, shlex.join(own_command()), wait), indent=2), flush=True)
