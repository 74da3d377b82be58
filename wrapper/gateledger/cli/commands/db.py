from pathlib import Path

import click

from gateledger.cli import terminal
from gateledger.cli.output import force_option, whole_file
from gateledger.cli.target import Target, pass_target
from gateledger.embedded import backup
from gateledger.embedded import restore as restoring
from gateledger.embedded.cluster import Cluster
from gateledger.problem import Problem
from gateledger.schema import check, installer, script
from gateledger.schema.diff import drift

_EXTENSIONS_SCHEMA = click.option(
    "--extensions-schema", metavar="NAME", help="Where to create the extensions that are missing. By default, public."
)
_FILES = {
    "roles": script.DB / "roles.sql",
    "logins": script.EXAMPLES / "deploy" / "logins.sql",
    "quiet_log": script.EXAMPLES / "deploy" / "quiet-log.sql",
    "uninstall": script.DB / "uninstall.sql",
}


@click.group()
def command() -> None:
    """Install, inspect, back up and reach the database."""


@command.command()
@_EXTENSIONS_SCHEMA
@pass_target
def install(target: Target, extensions_schema: str | None) -> None:
    """Install or upgrade the schema, and reassert its grants and triggers. Safe to repeat."""
    if extensions_schema and not target.database_url:
        raise click.UsageError("--extensions-schema is for your own Postgres. Give --database-url too.")
    with target.url() as url:
        _warn(installer.install(url, extensions_schema=extensions_schema))
    click.echo(f"The schema is at version {script.version()}.")


@command.command()
@click.option("--plain", is_flag=True, help="Without psql's commands, for a migration tool or any driver.")
@click.option(
    "--from-version",
    type=click.IntRange(0, script.version()),
    help="With --plain: the schema version to upgrade from. By default it is a first install.",
)
@click.option("--roles", is_flag=True, help="Only the roles, for a DBA to create before the owner installs.")
@click.option("--logins", is_flag=True, help="The example that makes a database and its four logins.")
@click.option("--quiet-log", is_flag=True, help="The settings that keep payloads out of Postgres's log.")
@click.option("--uninstall", is_flag=True, help="The script that removes gateledger from a database.")
@pass_target
def sql(_: Target, plain: bool, from_version: int | None, **files: bool) -> None:
    """Print the install as one psql script. No database is touched."""
    chosen = [_FILES[name] for name, wanted in files.items() if wanted]
    if len(chosen) + plain > 1:
        raise click.UsageError("Give only one of --plain, --roles, --logins, --quiet-log and --uninstall.")
    if from_version is not None and not plain:
        raise click.UsageError("--from-version goes with --plain. The psql script finds the version by itself.")
    click.echo(script.plain(from_version or 0) if plain else script.flatten(*chosen), nl=False)


@command.command()
@pass_target
def diff(target: Target) -> None:
    """Show how the database differs from a fresh install, and exit 1 if it does.

    It builds the fresh install in a scratch database on the same server, so the login needs CREATEDB.
    It also needs the "diff" extra: pip install ".[diff]" in a clone.
    """
    with target.existing().url() as url:
        guards = [*check.status(url).weakened, *(f"not ours: {grant}" for grant in check.outside_grants(url))]
        differences = [*drift(url), *(f"-- {terminal.plain(guard)}" for guard in guards)]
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
@_EXTENSIONS_SCHEMA
@pass_target
def restore(target: Target, file: Path, extensions_schema: str | None) -> None:
    """Load a backup into a new data directory or an empty database.

    Approval tokens that were open at the backup are void afterwards, since they may have been spent since.
    """
    with target.url(install=False) as url:
        _warn(restoring.restore(url, file, extensions_schema))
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


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)
