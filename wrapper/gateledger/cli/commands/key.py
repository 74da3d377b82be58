import click

from gateledger.cli.listing import print_rows
from gateledger.cli.target import Target, pass_target


@click.group()
def command() -> None:
    """Manage the API keys that agents present."""


@command.command()
@click.argument("name")
@click.option(
    "--scope",
    "scopes",
    multiple=True,
    default=["read"],
    show_default=True,
    metavar="SCOPES",
    help="Any of read (the ledger), record (and read), request (the approval gate) and audit (read, every request, "
    "the administration and /metrics), with commas.",
)
@click.option("--owner", metavar="PERSON", help="Whose agent it is. Without one it is a service, which everyone sees.")
@pass_target
def create(target: Target, name: str, scopes: tuple[str, ...], owner: str | None) -> None:
    """Make a key and print it, once. Only its hash is stored."""
    click.echo(target.value("select gateledger.create_key(%s, %s, %s)", name, ",".join(scopes).split(","), owner))


@command.command("list")
@pass_target
def list_(target: Target) -> None:
    """List the keys, without their secrets."""
    print_rows(target, "select * from gateledger.keys order by id", 'No keys yet. "key create" makes one.')


@command.command()
@click.argument("name", required=False)
@click.argument("size", required=False)
@pass_target
def quota(target: Target, name: str | None, size: str | None) -> None:
    """Set how much a key may store in a day, such as 500MiB or 10GiB. Alone, list each key's quota and use."""
    if name and not size:
        raise click.UsageError("Give a size too, such as 10GiB. Without a name, every key's quota is listed.")
    if size:
        target.existing().value(
            "select gateledger.set_quota(%s, pg_size_bytes(regexp_replace(%s, 'ib$', 'B', 'i')))", name, size
        )
    print_rows(
        target,
        "select key_name, pg_size_pretty(bytes_a_day) as quota, pg_size_pretty(bytes_today) as stored_today"
        " from gateledger.quotas order by key_name",
        'No keys yet. "key create" makes one.',
    )


@command.command()
@click.argument("name")
@click.argument("person", required=False)
@click.option("--none", "is_service", is_flag=True, help="Make it a service, whose calls everyone sees.")
@pass_target
def owner(target: Target, name: str, person: str | None, is_service: bool) -> None:
    """Say whose agent a key is. A change ends its open threads, tokens and standing approvals."""
    if (person is None) != is_service:
        raise click.UsageError("Give either a PERSON or --none.")
    target.existing().value("select gateledger.set_key_owner(%s, %s)", name, person)
    click.echo(f"{name} is a service." if is_service else f"{name} belongs to {person}.", err=True)


@command.command()
@click.argument("name")
@pass_target
def rotate(target: Target, name: str) -> None:
    """Replace a key's secret and print the new one. Its tasks stay with it."""
    click.echo(target.existing().value("select gateledger.rotate_key(%s)", name))


@command.command()
@click.argument("name")
@pass_target
def revoke(target: Target, name: str) -> None:
    """End a key for good. What it recorded stays."""
    target.existing().value("select gateledger.revoke_key(%s)", name)
    click.echo(f"Revoked {name}.", err=True)
