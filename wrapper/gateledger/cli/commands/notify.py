import sys

import click

from gateledger import notices
from gateledger.cli.listing import print_rows
from gateledger.cli.target import Target, pass_target
from gateledger.cli.terminal import plain
from gateledger.problem import Problem

_ID = click.IntRange(1, 2**63 - 1)


@click.group()
def command() -> None:
    """Tell reviewers, by chat, e-mail or phone, when a request waits for them."""


@command.command()
@click.argument("url")
@click.option("--group", metavar="GROUP", help="Tell only of requests that need this group.")
@click.option("--person", metavar="PERSON", help="Tell only of requests by this person's agents.")
@pass_target
def add(target: Target, url: str, group: str | None, person: str | None) -> None:
    """Send notices to an Apprise URL, such as slack://… or mailtos://….

    The URL is a secret. Give - to read it from standard input, which keeps it out of the shell's history.
    """
    url = sys.stdin.readline().strip() if url == "-" else url
    if not notices.is_target(url):
        raise Problem("Apprise cannot send to that URL: its scheme is unknown, or a part is missing or malformed.")
    number = target.value("select gateledger.add_notice_target(%s, %s, %s)", url, group, person)
    click.echo(f'Added as {number}. Try it with "gateledger notify test {number}".')


@command.command("list")
@pass_target
def list_(target: Target) -> None:
    """List the targets, without their URLs."""
    print_rows(target, "select * from gateledger.notice_targets order by id", 'No targets yet. "notify add" makes one.')


@command.command()
@click.argument("number", metavar="ID", type=_ID)
@pass_target
def remove(target: Target, number: int) -> None:
    """Stop the notices to a target, and forget its URL."""
    target.existing().value("select gateledger.remove_notice_target(%s)", number)
    click.echo(f"Removed {number}.", err=True)


@command.command()
@click.argument("wanted", metavar="[ID]", type=_ID, required=False)
@pass_target
def test(target: Target, wanted: int | None) -> None:
    """Send a trial notice from this machine, to one target or to all, and say why any fails."""
    with target.existing().connect() as connection:
        found = [
            row for row in connection.execute("select * from gateledger_app.notice_urls()") if wanted in (None, row[0])
        ]
    if not found:
        raise Problem('There is no such target. "gateledger notify list" shows them, and "notify add" makes one.')

    failures = 0
    for number, url in found:
        result = notices.send(url, "A trial notice", ["Requests that wait for review will be announced here."], _warn)
        click.echo(f"{number}: {result}")
        failures += result != "sent"
    if failures:
        raise SystemExit(1)


def _warn(words: str) -> None:
    click.echo(plain(words), err=True)
