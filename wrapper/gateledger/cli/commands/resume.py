import click

from gateledger.cli.pausing import print_pauses, scope_name, scope_options
from gateledger.cli.target import Target, pass_target


@click.command()
@scope_options
@pass_target
def command(target: Target, key: str | None, task: str | None) -> None:
    """Lift a pause, named as "pause" named it, and list those that remain."""
    scope = scope_name(key, task)
    was_paused = target.existing().value("select gateledger.resume(%s, %s)", key, task)
    click.echo(f"Lifted the pause of {scope}." if was_paused else f"There is no pause of {scope}.", err=True)
    print_pauses(target)
