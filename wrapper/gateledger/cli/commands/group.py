import click

from gateledger.cli.listing import print_rows
from gateledger.cli.target import Target, pass_target


@click.group()
def command() -> None:
    """Manage the groups that a policy names as reviewers."""


@command.command()
@click.argument("group")
@click.argument("person")
@pass_target
def add(target: Target, group: str, person: str) -> None:
    """Put a person in a group, which need not exist yet."""
    target.existing().value("select gateledger.add_group_member(%s, %s)", group, person)
    click.echo(f"{person} is in {group}.", err=True)


@command.command()
@click.argument("group")
@click.argument("person")
@pass_target
def remove(target: Target, group: str, person: str) -> None:
    """Take a person out of a group. Their votes on open threads no longer count for it."""
    target.existing().value("select gateledger.remove_group_member(%s, %s)", group, person)
    click.echo(f"Removed {person} from {group}.", err=True)


@command.command("list")
@pass_target
def list_(target: Target) -> None:
    """List each group's members."""
    query = "select * from gateledger.group_members order by group_name, person"
    print_rows(target, query, 'No groups yet. "group add" makes one.')
