"""Checks on what was typed. Each refusal is a usage error, made before any work."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

import click
from click.types import StringParamType

from gateledger.addresses import is_host, is_web_url

_PATH = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)
# The server takes its paths with or without the prefix, so it could not tell one of these from its own.
_OWN_PATH = re.compile(
    r"/(api|rest|rpc|mcp|health|metrics|openapi\.json|login|logout|account|calibration|password|people|reviews"
    r"|start|pulse|tasks|events"
    r"|static|(gate_decisions|activity)(\.csv)?)|/(api/(v1|agent)|rest/v1|reviews|people|activity|static)(/.*)?"
)


class _Text(StringParamType):
    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return utf8(filled(value))


def check_all_text(command: click.Command) -> click.Command:
    """Hold every parameter that has no other type, in a command and those under it, to be UTF-8 and not blank."""
    for parameter in command.params:
        if parameter.type is click.STRING:
            parameter.type = _Text()
    for inner in command.commands.values() if isinstance(command, click.Group) else ():
        check_all_text(inner)
    return command


def filled(text: str) -> str:
    """An unset variable in a script must not choose the default, such as another database or every interface."""
    if not text.strip():
        raise click.BadParameter("It is empty. If it comes from a shell variable, check that the variable is set.")
    return text


def utf8(text: str, what: str = "It") -> str:
    try:
        text.encode()
    except UnicodeEncodeError as error:  # The text is not repeated, since it may hold a password.
        raise click.BadParameter(f"{what} is not UTF-8 text, at character {error.start + 1}.") from None
    return text


def folder(_context: click.Context, _parameter: click.Parameter, name: str) -> Path:
    path = Path(os.path.expanduser(filled(name)))  # noqa: PTH111 (Path's own raises for an unknown user.)
    utf8(os.path.realpath(path), "Its full path")
    return path


def postgres_url(_context: click.Context, _parameter: click.Parameter, url: str | None) -> str | None:
    # Here, since the client alone has this file and no psycopg.
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:
        conninfo_to_dict(url or "")
    except (ProgrammingError, UnicodeDecodeError):  # Its message would repeat the URL, password and all.
        raise click.BadParameter("Give a Postgres URL, such as postgresql://user@host/database.") from None
    return url


def base_url(_context: click.Context, _parameter: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    parts = urlsplit(url) if is_web_url(url) else None
    if not (parts and is_host(parts.netloc) and _PATH.fullmatch(path := parts.path.rstrip("/"))):
        raise click.BadParameter("Give a scheme and a host, and perhaps a plain path, as in https://example.com/gate.")
    if _OWN_PATH.fullmatch(path):
        raise click.BadParameter(f"{path} is one of gateledger's own paths. Choose another, such as /gate.")
    return f"{parts.scheme}://{parts.netloc}{path}"


def hosts(_context: click.Context, _parameter: click.Parameter, lists: tuple[str, ...]) -> list[str]:
    names = ",".join(lists).replace(",", " ").split()
    for name in names:
        if name != "*" and not is_host(name):
            raise click.BadParameter(
                f"{name!r} is not a host name. Give one with no scheme or path, such as gate.example.com."
            )
    return names
