import sys
from contextlib import nullcontext
from pathlib import Path

import click

from gateledger.cli.output import force_option, whole_file
from gateledger.cli.target import Target, pass_target
from gateledger.schema import timeouts

_LINES = "select leaf, case when %s then contents end from gateledger.sealed_log order by leaf_index"


@click.command()
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True),
    default="-",
    help="A file to write, in place of standard output.",
)
@click.option("--contents", type=click.Path(dir_okay=False), help="Also write the contents of calls to this file.")
@force_option
@pass_target
def command(target: Target, output: str, contents: str | None, force: bool) -> None:
    """Seal the record, and write all of it as JSON Lines.

    Each line is one leaf of the sealed log, byte for byte. A call's leaf has a digest in place of its
    contents. "gateledger verify --export" checks the file against a checkpoint, with no database.
    """
    if contents is not None and (contents == "-" or Path(contents).resolve() == Path(output).resolve()):
        raise click.UsageError("Give --contents a file of its own.")
    with (
        nullcontext(sys.stdout.buffer) if output == "-" else whole_file(output, force=force) as file,
        nullcontext() if contents is None else whole_file(contents, force=force) as contents_file,
        target.existing().connect() as connection,
    ):
        with connection.transaction():
            connection.execute(timeouts.SET_ASIDE)
            ((read_only,),) = connection.execute("select current_setting('transaction_read_only')::boolean")
            if not read_only:
                connection.execute("select gateledger.checkpoint()")
            connection.execute("select gateledger_app.log_export(%s)", [contents is not None])

        with connection.transaction():
            connection.execute("set transaction isolation level repeatable read")
            connection.execute(timeouts.SET_ASIDE)
            connection.execute("set local jit = off")
            ((backlog,),) = connection.execute("select gateledger_app.sealing_backlog()")
            ((older,),) = connection.execute("select gateledger_app.erasure_counts() -> 'in_older_leaves'")
            with connection.cursor("export") as rows:
                rows.itersize = 25  # A leaf can be over a megabyte.
                for leaf, line in rows.execute(_LINES, [contents is not None]):
                    file.write(f"{leaf}\n".encode())
                    if contents_file and line:
                        contents_file.write(f"{line}\n".encode())
    if older:
        click.echo(f"Leaves that hold their contents, because an older release sealed them: {older}.", err=True)
    if read_only and backlog["waiting"]:
        click.echo(f"Left out, because the primary has yet to seal them: {backlog['waiting']} rows.", err=True)
