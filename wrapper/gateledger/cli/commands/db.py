from pathlib import Path

import click

from gateledger.cli.output import force_option, whole_file
from gateledger.cli.target import Target, pass_target
from gateledger.embedded import backup
from gateledger.embedded.cluster import Cluster
from gateledger.problem import Problem
from gateledger.schema import check, script
from gateledger.schema.diff import drift


@click.group()
def command() -> None:
    """Install, inspect, back up and reach the database."""


@command.command()
@pass_target
def install(target: Target) -> None:
    """Install or upgrade the schema, and reassert its grants and triggers. Safe to repeat."""
    with target.url() as url:
        script.install(url)
    click.echo(f"The schema is at version {script.version()}.")


@command.command()
@click.option("--roles", is_flag=True, help="Only the roles, for a DBA to create before the owner installs.")
@pass_target
def sql(_: Target, roles: bool) -> None:
    """Print the install as one psql script. No database is touched."""
    click.echo(script.flatten(script.DB / ("roles.sql" if roles else "install.sql")), nl=False)


@command.command()
@pass_target
def diff(target: Target) -> None:
    """Show how the database differs from a fresh install, and exit 1 if it does.

    It builds the fresh install in a scratch database on the same server, so the login needs CREATEDB.
    It also needs the "diff" extra: pip install ".[diff]" in a clone.
    """
    with target.existing().url() as url:
        if not (status := check.status(url)):
            raise Problem(check.NO_LEDGER)
        differences = [*drift(url), *(f"-- {guard}" for guard in status.weakened)]
    click.echo("\n\n".join(differences) or "-- No differences.")
    if differences:
        raise SystemExit(1)


@command.command("url")
@pass_target
def url_(target: Target) -> None:
    """Print a URL that psql accepts, starting the embedded database if need be."""
    with target.url() as url:
        click.echo(url)


@command.command("backup")
@click.argument("file", type=click.Path(dir_okay=False))
@force_option
@pass_target
def backup_(target: Target, file: str, force: bool) -> None:
    """Write everything to FILE, as a pg_dump archive. The server can keep running."""
    if file == "-":
        raise click.UsageError("A backup goes to a file, and not to standard output. Give the file's name.")
    with whole_file(file, force=force) as output, target.existing().url(install=False) as url:
        backup.dump(url, Path(output.name))
    click.echo(
        f"Backed up to {click.format_filename(file)}. It holds payloads and signing secrets, so keep it private."
    )


@command.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@pass_target
def restore(target: Target, file: Path) -> None:
    """Load a backup into a new data directory or an empty database.

    Approval tokens that were open at the backup are void afterwards, since they may have been spent since.
    """
    with target.url(install=False) as url:
        backup.restore(url, file)
    click.echo('Restored, and open approval tokens are void. Check it with "gateledger verify".')


@command.command()
@pass_target
def stop(target: Target) -> None:
    """Stop the embedded database. Its data stays."""
    if target.database_url:
        raise Problem("Only the embedded database can be stopped from here, and a database URL is set.")
    cluster = Cluster(target.data_dir)
    if not cluster.home.exists():
        click.echo(f"There is no database in {cluster.data_dir}.")
        return
    with cluster.locked():
        click.echo("Stopped." if cluster.stop() else "It was not running.")
