import sys
from contextlib import nullcontext

import click

from gateledger.cli.output import force_option, whole_file
from gateledger.cli.target import Target, pass_target
from gateledger.schema import timeouts


@click.command()
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True),
    default="-",
    help="A file to write, in place of standard output.",
)
@force_option
@pass_target
def command(target: Target, output: str, force: bool) -> None:
    """Seal the record, and write all of it as JSON Lines.

    Each line is one leaf of the sealed log, byte for byte. "gateledger verify --export" checks the
    file against a checkpoint, with no database.
    """
    destination = nullcontext(sys.stdout.buffer) if output == "-" else whole_file(output, force=force)
    with destination as file, target.existing().connect() as connection:
        with connection.transaction():
            connection.execute(timeouts.SET_ASIDE)
            ((read_only,),) = connection.execute("select current_setting('transaction_read_only')::boolean")
            if not read_only:
                connection.execute("select gateledger.checkpoint()")

        with connection.transaction():
            connection.execute("set transaction isolation level repeatable read")
            connection.execute(timeouts.SET_ASIDE)
            connection.execute("set local jit = off")
            ((backlog,),) = connection.execute("select gateledger_app.sealing_backlog()")
            with connection.cursor("export") as rows:
                rows.itersize = 25  # A leaf can be over a megabyte.
                rows.execute("select leaf from gateledger.sealed_log order by leaf_index")
                file.writelines(f"{leaf}\n".encode() for (leaf,) in rows)
    if read_only and backlog["waiting"]:
        click.echo(f"Left out, because the primary has yet to seal them: {backlog['waiting']} rows.", err=True)
