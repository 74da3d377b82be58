import io
from dataclasses import asdict
from typing import BinaryIO

import click
from psycopg.types.json import Jsonb

from gateledger.audit import checkpoints, offline
from gateledger.audit.checkpoints import Checkpoint
from gateledger.cli.target import Target, pass_target
from gateledger.schema import timeouts

_WITHOUT_CHECKPOINT = (
    "Without --checkpoint, this cannot detect an edit that also rewrote the seals, "
    "or the last rows being removed with theirs."
)
_WITHOUT_EXPORT = (
    "A checkpoint cannot locate a change whose seal was rewritten too. "
    'An earlier export can: compare it with "gateledger export | diff EARLIER -".'
)
_FINDINGS = "select problem, message from gateledger.verify(%s)"
_COUNTS = """
    select count(*), gateledger_app.sealing_backlog() -> 'waiting', gateledger_app.erasure_counts() -> 'erased'
    from gateledger.sealed_log
"""


@click.command()
@click.option("--checkpoint", type=click.File("rb"), help="A file of one or more saved checkpoints.")
@click.option("--export", type=click.File("rb"), help="Check this export, with no database. - is standard input.")
@click.option("--contents", type=click.File("rb"), help="Check the export's contents against its leaves too.")
@pass_target
def command(
    target: Target, checkpoint: BinaryIO | None, export: io.BufferedReader | None, contents: io.BufferedReader | None
) -> None:
    """Recompute the sealed log, name what differs, and exit 1 if anything does."""
    if export and not checkpoint:
        raise click.UsageError("An export proves nothing by itself. Give --checkpoint too.")
    if contents and not export:
        raise click.UsageError("Contents are checked against their export. Give --export too.")
    saved = checkpoints.read(checkpoint) if checkpoint else []
    size, erased, findings = _check_export(export, saved, contents) if export else _check_database(target, saved)

    if findings:
        click.echo(f"FAILED: {_count(findings, 'difference')}.")
    else:
        click.echo(f"OK: {_count(size, 'sealed row')}, and no differences.")
    click.echo(f"Erased: {_count(erased, 'row')}.")
    if not saved:
        click.echo(_WITHOUT_CHECKPOINT)
    elif size > saved[-1].size:
        click.echo(
            f"The checkpoint covers the first {saved[-1].size}, and says nothing of the {size - saved[-1].size} after."
        )
    if findings:
        raise SystemExit(1)


def _check_export(
    export: io.BufferedReader, saved: list[Checkpoint], contents: io.BufferedReader | None
) -> tuple[int, int, int]:
    outcome = offline.check(export, saved, contents)
    for finding in outcome.findings:
        click.echo(finding)
    if outcome.root_differs:
        click.echo("A checkpoint cannot locate a change. To find it, diff this export with one that passes.")
    if outcome.unvouched_stubs and not outcome.findings:
        click.echo(
            f"Taken on trust: {_count(outcome.unvouched_stubs, 'stub')}. "
            "Only a checkpoint from after the upgrade covers the list of which leaves may be erased."
        )
    return outcome.size, outcome.erased, len(outcome.findings)


def _check_database(target: Target, saved: list[Checkpoint]) -> tuple[int, int, int]:
    findings, problems = 0, set()
    with target.existing().connect() as connection, connection.transaction():
        connection.execute("set transaction isolation level repeatable read")
        connection.execute(timeouts.SET_ASIDE)
        given = Jsonb([asdict(checkpoint) for checkpoint in saved]) if saved else None
        for problem, message in connection.cursor().stream(_FINDINGS, [given]):
            click.echo(message)
            findings += 1
            problems.add(problem)
        ((size, waiting, erased),) = connection.execute(_COUNTS)
    if problems & {"checkpoint_differs", "head_differs"} and not problems & {"changed", "removed"}:
        click.echo(_WITHOUT_EXPORT)
    if waiting:
        click.echo(f'Not checked, because not yet sealed: {_count(waiting, "row")}. "gateledger checkpoint" seals now.')
    return size, erased, findings


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
