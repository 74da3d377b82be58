import json
import os
import sys
from pathlib import Path
from typing import Any

import click

from gateledger.cli import values
from gateledger.cli.target import Target, pass_target
from gateledger.importer.files import decode
from gateledger.importer.run import Import
from gateledger.problem import Problem

_NAME_THEM = " If a file's name does not give its gate and surface, import it alone with --gate and --surface."


def _source(_context: click.Context, _parameter: click.Parameter, typed: str | None) -> str | None:
    """Unlike other arguments it need not be UTF-8, because a file's name need not."""
    if typed is not None:
        return values.filled(typed)
    if folder := os.environ.get("GATE_DECISION_LEDGER_DIR"):
        return folder
    if repository := os.environ.get("GATE_DECISION_LEDGER_GITHUB"):
        return "github:" + repository.removeprefix("github:")
    return None


def _fields(_context: click.Context, _parameter: click.Parameter, typed: tuple[str, ...]) -> dict[str, str]:
    fields: dict[str, str] = {}
    for pair in typed:
        field, equals, key = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"{pair!r} has no =. Write it as decided_at=ts.")
        if fields.setdefault(field, key) != key:
            raise click.BadParameter(f"{field!r} is given two keys.")
    return fields


def _outside_production() -> bool:
    return os.environ.get("GATELEDGER_ENV", "").strip().lower() not in ("", "production")


@click.command("import")
@click.argument("source", required=False, type=click.UNPROCESSED, callback=_source)
@click.option(
    "--pins",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Import only the entries in this file: {file name: {source key: verdict}}.",
)
@click.option("--dry-run", is_flag=True, help="Report what would happen, and write nothing.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option("--gate", help="The gate of a file whose name does not give it.")
@click.option("--surface", help="The surface of a file whose name does not give it.")
@click.option(
    "--field",
    "fields",
    multiple=True,
    metavar="FIELD=KEY",
    callback=_fields,
    help="The key that holds decided_at, decision, title, artifact_url or producing_session_url. Repeatable.",
)
@click.option(
    "--date-order",
    type=click.Choice(["dmy", "mdy"], case_sensitive=False),
    help="How to read a date such as 05/08/2026. Without it, such an entry is held back.",
)
@click.option("--include-recorded-live", is_flag=True, help="Also import entries that seem to be recorded live.")
@click.option(
    "--allow-missing-source/--no-allow-missing-source",
    default=None,
    help="Complete when the source cannot be reached. On when GATELEDGER_ENV is set, but not to production.",
)
@pass_target
def command(
    target: Target,
    source: str | None,
    pins: Path | None,
    as_json: bool,
    allow_missing_source: bool | None,
    **options: Any,
) -> None:
    """Import JSON ledgers. It is safe to repeat, to interrupt and to run twice at once.

    SOURCE is a folder, a file or github:OWNER/REPO/PATH[@REF]. Without it, GATE_DECISION_LEDGER_DIR
    is used, and then GATE_DECISION_LEDGER_GITHUB.
    """
    pinned = _read_pins(pins) if pins else None
    with target.connect() as connection:
        job = Import(
            connection,
            source,
            pins=pinned,
            allow_missing_source=_outside_production() if allow_missing_source is None else allow_missing_source,
            **options,
        )
        if as_json:
            report = job.run()
            click.echo(json.dumps(report, indent=2, sort_keys=True))
        else:
            from gateledger.cli import import_report  # rich is slow to load.

            report = job.run(import_report.with_progress if sys.stderr.isatty() else iter)
            import_report.print_report(report)
    if report["status"] == "failed":
        unnamed = report["passed_over"] and not report["per_file"] and not options["gate"]
        raise Problem(f"The import failed. {report['error']}{_NAME_THEM if unnamed else ''}")


def _read_pins(file: Path) -> str:
    try:
        return decode(file.read_bytes())
    except Problem as problem:
        raise Problem(f"Cannot read the pins in {file}. {problem}") from None
