import json
import sys
from collections.abc import Callable
from typing import LiteralString

import click

from gateledger import passwords
from gateledger.cli import values
from gateledger.cli.listing import print_rows
from gateledger.cli.target import Target, pass_target
from gateledger.problem import Problem


@click.group()
def command() -> None:
    """Manage the people who sign in to the pages."""


def _password_options(function: Callable[..., None]) -> Callable[..., None]:
    stdin = click.option("--password-stdin", is_flag=True, help="Read the password from standard input: no link.")
    public_url = click.option(
        "--public-url",
        envvar="GATELEDGER_PUBLIC_URL",
        show_envvar=True,
        metavar="URL",
        callback=values.base_url,
        help="Where the pages are served, for the link. By default, where the embedded database last was.",
    )
    return stdin(public_url(function))


@command.command()
@click.argument("name")
@click.option("--admin", is_flag=True, help="Let them manage people and groups in the browser too.")
@_password_options
@pass_target
def add(target: Target, name: str, admin: bool, password_stdin: bool, public_url: str | None) -> None:
    """Add a person, and print a one-time link that sets their password."""
    _invite(target, "gateledger.add_person(%s, %s)", (name, admin), password_stdin, public_url)


@command.command("list")
@pass_target
def list_(target: Target) -> None:
    """List the people."""
    print_rows(target, "select * from gateledger.people order by created_at", 'Nobody yet. "person add" adds someone.')


@command.command()
@click.argument("name")
@_password_options
@pass_target
def reset(target: Target, name: str, password_stdin: bool, public_url: str | None) -> None:
    """End a person's password and sessions, and print a new link. It also enables them again."""
    _invite(target.existing(), "gateledger.reset_person(%s)", (name,), password_stdin, public_url)


@command.command()
@click.argument("name")
@pass_target
def disable(target: Target, name: str) -> None:
    """End a person's password and sessions, and revoke their keys for good. Their notes and reviews stay."""
    target.existing().value("select gateledger.disable_person(%s)", name)
    click.echo(f"Disabled {name}.", err=True)
    if not target.value("select exists (select from gateledger.people where admin and status <> 'disabled')"):
        click.echo('No admin can sign in. "gateledger person promote NAME" makes one.', err=True)


@command.command()
@click.argument("name")
@pass_target
def promote(target: Target, name: str) -> None:
    """Make a person an admin, who manages people and groups in the browser."""
    target.existing().value("select gateledger.set_admin(%s, true)", name)
    click.echo(f"{name} is an admin.", err=True)


@command.command()
@click.argument("name")
@pass_target
def demote(target: Target, name: str) -> None:
    """Unmake an admin, unless they are the last."""
    target.existing().value("select gateledger.set_admin(%s, false)", name)
    click.echo(f"{name} is not an admin.", err=True)


def _invite(
    target: Target, make_link: LiteralString, arguments: tuple[object, ...], stdin: bool, url: str | None
) -> None:
    if not stdin:
        known = not target.database_url and target.served_url_file.exists()
        url = url or (target.served_url_file.read_text() if known else "http://127.0.0.1:8780")
        click.echo(f"{url}/password/{target.value(f'select {make_link}', *arguments)}")
        click.echo("This link sets the password once, within three days.", err=True)
        return

    try:
        password = sys.stdin.buffer.read(64 * 1024).decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        raise Problem("The password is not UTF-8 text.") from None
    passwords.check_new(password)
    recipe = passwords.new_recipe()
    query = f"select gateledger_app.set_password({make_link}, %s, %s)"
    name = target.value(query, *arguments, json.dumps(recipe), passwords.derive(password, recipe))
    click.echo(f"{name} can sign in.", err=True)
