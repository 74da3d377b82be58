import click

from gateledger.cli.target import Target, pass_target
from gateledger.embedded.cluster import Cluster
from gateledger.problem import Problem
from gateledger.schema import check, script
from gateledger.schema.diff import drift


@click.group()
def command() -> None:
    """Install, inspect and reach the database."""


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
    """
    with target.url() as url:
        status = check.status(url)
        differences = [*drift(url), *(f"-- {guard}" for guard in (status.weakened if status else ()))]
    click.echo("\n\n".join(differences) or "-- No differences.")
    if differences:
        raise SystemExit(1)


@command.command("url")
@pass_target
def url_(target: Target) -> None:
    """Print a URL that psql accepts, starting the embedded database if need be."""
    with target.url() as url:
        click.echo(url)


@command.command()
@pass_target
def stop(target: Target) -> None:
    """Stop the embedded database. Its data stays."""
    if target.database_url:
        raise Problem("Only the embedded database can be stopped from here, and a database URL is set.")
    cluster = Cluster(target.data_dir)
    with cluster.locked():
        click.echo("Stopped." if cluster.stop() else "It was not running.")
