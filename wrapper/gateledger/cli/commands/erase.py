import getpass
import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import psycopg

from gateledger.cli.target import Target, pass_target
from gateledger.cli.terminal import plain
from gateledger.problem import Problem
from gateledger.schema import timeouts

_LONGEST_TEXT = 4096  # In bytes, as the pad is.
_BLANK_LINES_AROUND = re.compile(r"\A\s*[\r\n]|[\r\n]\s*\Z")
_ERASE = "select gateledger.erase(%s, %s, %s, gateledger_app.unmasked(%s), %s)"
_KINDS = {
    "request": "requests",
    "review": "reviews",
    "decision": "verdicts",
    "event": "events",
    "token_use": "token uses",
}


@click.command()
@click.option("--request", type=click.IntRange(1, 2**63 - 1), metavar="ID", help="A call, by its request's id.")
@click.option("--task", metavar="ID", help="Every call and event of a task.")
@click.option("--containing", metavar="-", help="Whatever holds the text that standard input gives.")
@click.option("--reason", required=True, metavar="TEXT", help="Why. It is kept for good.")
@click.option("--dry-run", is_flag=True, help="Only show what would go.")
@click.option("--yes", is_flag=True, help="Do not ask.")
@pass_target
def command(
    target: Target, request: int | None, task: str | None, containing: str | None, reason: str, dry_run: bool, yes: bool
) -> None:
    """Remove contents for good. Facts stay, and every checkpoint still verifies."""
    if [request, task, containing].count(None) != 2:
        raise click.UsageError("Give one of --request, --task and --containing.")
    if containing not in (None, "-"):
        raise click.UsageError("Give --containing -, and the text on standard input, where no shell's history has it.")
    if dry_run and yes:
        raise click.UsageError("Give --dry-run or --yes, not both.")
    text = _read_text() if containing else None
    if text and text in reason:  # SQL refuses it too, but by then Postgres may have logged the reason.
        raise click.UsageError("The reason holds the text, and is kept for good. Say why without it.")

    with target.existing().connect() as connection:
        connection.isolation_level = psycopg.IsolationLevel.READ_COMMITTED

        def erase(*, dry_run: bool) -> Any:
            with connection.transaction():
                connection.execute(timeouts.SET_ASIDE)
                masked = None if text is None else _masked(connection, text)
                ((result,),) = connection.execute(_ERASE, [reason, request, task, masked, dry_run])
                return result

        result = erase(dry_run=not yes)
        if not result["count"]:
            click.echo("That is erased already.")
            return
        click.echo("\n".join(map(plain, _described(result))))
        if dry_run:
            click.echo("This was a dry run, and nothing was erased.")
            return
        if not yes:
            _confirm(on_terminal=text is not None)
            result = erase(dry_run=False)
    click.echo(f"Rows erased: {result['count']}. Backups, earlier exports and notices that were sent are as they were.")


def _read_text() -> str:
    if sys.stdin.isatty():
        text = getpass.getpass("The text to erase, which is not shown: ")
    else:
        given = sys.stdin.buffer.read(4 * _LONGEST_TEXT + 16)
        try:
            text = _BLANK_LINES_AROUND.sub("", given.decode(json.detect_encoding(given)))
        except UnicodeError:
            raise Problem("Standard input is not Unicode text, or is far too long.") from None
    if len(text.encode()) > _LONGEST_TEXT or "\0" in text:
        raise Problem(f"The text has a zero byte, or is over {_LONGEST_TEXT} bytes. Give a part of it.")
    # Kept, the space would spare some copies of a secret. Dropped, "user 12 " would take "user 123" for good.
    if text != text.strip():
        raise Problem("The text starts or ends with a space, so copies without that space would stay. Remove it.")
    return text


def _masked(connection: psycopg.Connection[tuple[Any, ...]], text: str) -> bytes:
    """What a log of parameters gets in place of the text."""
    ((pad,),) = connection.execute("select gateledger_app.one_time_pad()")
    return bytes(byte ^ mask for byte, mask in zip(text.encode().ljust(len(pad), b"\0"), pad, strict=True))


def _described(result: dict[str, Any]) -> Iterator[str]:
    rows = result["rows"]
    yield "To erase: " + ", ".join(f"{name} {rows[kind]}" for kind, name in _KINDS.items() if kind in rows) + "."
    for call in result["calls"]:
        yield "  request {id}  {created_at}  {requested_by}  {tool_name}".format_map(call)
    if more := rows.get("request", 0) - len(result["calls"]):
        yield f"  and {more} more"
    if result["live_threads"]:
        yield f"Open threads and live approvals that this ends: {result['live_threads']}."
    for place in result["remains"]:
        ids = f", among them {', '.join(place['ids'])}" if place["ids"] else ""
        yield f"Cannot be erased, and holds the text: {place['table']}.{place['column']}. Rows: {place['count']}{ids}."


def _confirm(*, on_terminal: bool) -> None:
    """Standard input cannot answer once it has given the text."""
    question = "Erase these for good?"
    if not on_terminal:
        click.confirm(question, abort=True)
        return
    try:
        with Path("/dev/tty").open() as terminal:
            click.echo(f"{question} [y/N]: ", nl=False)
            answer = terminal.readline()
    except OSError:
        raise Problem("Nothing was erased, since there is no terminal to ask at. Give --yes.") from None
    if answer.strip().lower() not in ("y", "yes"):
        raise click.Abort
