import click

from gateledger.cli.pausing import print_pauses, scope_name, scope_options
from gateledger.cli.target import Target, pass_target

_HAS_ASKED = """
    select exists (
        select from gateledger.keys k join gateledger.requests r on r.principal = 'key:' || k.id
        where k.name = btrim(%s) and k.revoked_at is null and r.task_id = btrim(%s)
    )"""


@click.command()
@scope_options
@pass_target
def command(target: Target, key: str | None, task: str | None) -> None:
    """Stop agents: permit nothing until "resume". Open threads and tokens are kept."""
    scope, target = scope_name(key, task), target.existing()
    is_new = target.value("select gateledger.pause(%s, %s)", key, task)
    click.echo(f"Paused {scope}." if is_new else f"Already paused: {scope}.", err=True)
    if task and not target.value(_HAS_ASKED, key, task):
        click.echo("That task has made no request. Check its id, or pause the whole key.", err=True)
    print_pauses(target)
