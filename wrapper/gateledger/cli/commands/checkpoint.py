import json

import click

from gateledger.cli.target import Target, pass_target
from gateledger.schema import timeouts


@click.command()
@pass_target
def command(target: Target) -> None:
    """Seal the record, and print its size and root.

    Keep the line where the database's owner cannot write. "gateledger verify --checkpoint" then
    detects any later change to the rows that it covers.
    """
    with target.existing().connect() as connection, connection.transaction():
        connection.execute(timeouts.SET_ASIDE)
        ((checkpoint,),) = connection.execute("select gateledger.checkpoint()")
    click.echo(json.dumps({"size": checkpoint["size"], "root": checkpoint["root"]}))
