import click

from gateledger.cli.listing import print_rows
from gateledger.cli.target import Target, pass_target


@click.group()
def command() -> None:
    """Manage the gates that record in the ledger."""


@command.command()
@click.argument("name")
@click.option("--artifact-key", required=True, metavar="KEY", help="The entry key that holds the rated URL.")
@pass_target
def add(target: Target, name: str, artifact_key: str) -> None:
    """Register another gate."""
    click.echo(f"Added the gate {target.value('select gateledger.add_gate(%s, %s)', name, artifact_key)}.")


@command.command("list")
@pass_target
def list_(target: Target) -> None:
    """List the registered gates."""
    print_rows(target, "select name, artifact_key, aliases from gateledger.gates order by name", "No gates.")
