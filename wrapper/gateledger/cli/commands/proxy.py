import asyncio
import json
import os
import re
from contextlib import closing

import click

from gateledger.addresses import is_web_url
from gateledger.asking.address import Address
from gateledger.asking.calls import random_name
from gateledger.asking.outcomes import GateError
from gateledger.asking.program import own_command
from gateledger.problem import Problem
from gateledger.proxy import draft, session
from gateledger.proxy.local import LocalServer
from gateledger.proxy.relay import Settings
from gateledger.proxy.server import Server
from gateledger.proxy.stdio import Log


def _name(_context: click.Context, _parameter: click.Parameter, name: str) -> str:
    if not re.fullmatch(r"[\w-]{1,60}", name):
        raise click.BadParameter("Give up to 60 letters, digits, hyphens or underscores, such as fs.")
    return name


def _seconds(_context: click.Context, _parameter: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and not 0 <= seconds <= 86_400:  # click's own range lets "nan" by.
        raise click.BadParameter("Give a number of seconds from 0 to 86400.")
    return seconds


def _headers(_context: click.Context, _parameter: click.Parameter, lines: tuple[str, ...]) -> dict[str, str]:
    found = [re.fullmatch(r"([\w-]+):\s*([ -~]+)", line.strip(), re.ASCII) for line in lines]
    if not all(found):  # The text is not repeated, since it may hold a token.
        raise click.BadParameter('Give a name, a colon and a value in ASCII, such as "Authorization: Bearer abc".')
    return {header[1]: header[2] for header in found if header}


@click.command(context_settings={"allow_interspersed_args": False})
@click.option("--name", required=True, callback=_name, metavar="NAME", help="Policy knows a tool as NAME.tool.")
@click.option("--url", metavar="URL", help="A streamable HTTP server, in place of a command.")
@click.option("--header", "headers", multiple=True, callback=_headers, metavar="'NAME: VALUE'", help="Sent to --url.")
@click.option(
    "--wait",
    type=float,
    callback=_seconds,
    metavar="SECONDS",
    help="How long a call waits for a person. By default 45 for a client that is known to wait so long, or else 3.",
)
@click.option("--task", metavar="ID", help="The task of every call. By default, a new one for this process.")
@click.option("--print-config", is_flag=True, help="Print an MCP client's settings, which hold the key, and exit.")
@click.option("--print-policy", is_flag=True, help="Draft a policy from the server's annotations, and exit.")
@click.argument("argv", nargs=-1, type=click.UNPROCESSED, metavar="[-- COMMAND...]")
def command(
    name: str,
    url: str | None,
    headers: dict[str, str],
    wait: float | None,
    task: str | None,
    print_config: bool,
    print_policy: bool,
    argv: tuple[str, ...],
) -> None:
    """Gate the tool calls of any MCP server.

    To its client this is a stdio MCP server. It passes every message on, and a tool call only with the permission of
    the gate at GATELEDGER_URL, which it asks with the key in GATELEDGER_API_KEY.
    """
    if bool(url) == bool(argv):
        raise click.UsageError("Give the server's command after --, or its --url, but not both.")
    if url and not is_web_url(url):
        raise click.BadParameter("Give a URL such as https://tools.example.com/mcp.", param_hint="--url")
    if headers and not url:
        raise click.UsageError("--header is for a server at a --url.")

    if print_config and print_policy:
        raise click.UsageError("Give --print-config or --print-policy, but not both.")

    with closing(Log()) as log:
        try:
            if print_config:
                options = ["--name", name, *([] if wait is None else ["--wait", f"{wait:g}"])]
                options += ["--task", task] if task else []
                options += [word for header in headers.items() for word in ("--header", ": ".join(header))]
                click.echo(_client_settings(name, [*options, *(["--url", url] if url else ["--", *argv])]))
                return
            server = _remote(url, headers, log) if url else LocalServer(argv, log)
            if print_policy:
                click.echo(asyncio.run(draft.policy_for(name, server)), nl=False)
                return
            settings = Settings(name, task or random_name(name, 6), wait)
            raise SystemExit(asyncio.run(session.run(settings, Address(), server, log)))
        except GateError as error:
            raise Problem(str(error)) from None


def _client_settings(name: str, words: list[str]) -> str:
    """An MCP client passes on neither this shell's variables nor, from a desktop, its PATH."""
    address, (program, *first) = Address(), own_command()
    url = os.environ.get("GATELEDGER_URL", "").strip() or address.url  # As it was given, with any login in it.
    variables = {"GATELEDGER_URL": url, "GATELEDGER_API_KEY": address.headers["X-API-Key"]}
    server = {"command": program, "args": [*first, "proxy", *words], "env": variables}
    return json.dumps({"mcpServers": {name: server}}, indent=2)


def _remote(url: str, headers: dict[str, str], log: Log) -> Server:
    from gateledger.proxy.remote import RemoteServer

    return RemoteServer(url, headers, log)
