"""An import's progress and report, for a person."""

import sys
from collections.abc import Iterator

from rich import box
from rich.console import Console
from rich.progress import Progress
from rich.table import Column, Table
from rich.text import Text

from gateledger.cli.console import table_console
from gateledger.cli.terminal import plain
from gateledger.importer.files import File
from gateledger.importer.run import Report

_COUNTS = {
    "entries_seen": "seen",
    "imported": "imported",
    "already_present": "present",
    "differs": "differs",
    "recorded_live": "live",
    "rejected": "rejected",
    "feedback_imported": "notes",
}
_GAPS = {"no_artifact": "no artifact", "no_date": "no date", "no_verdict": "no verdict"}


def with_progress(files: list[File]) -> Iterator[File]:
    with Progress(console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("Importing", total=sum(file.size for file in files))
        for file in files:
            yield file
            progress.advance(task, file.size)


def print_report(report: Report) -> None:
    console = table_console()
    files = dict(sorted(report["per_file"].items()))
    if files:
        console.print(_table(report, files))
    for style, line in _remarks(report, files):
        console.print(_text(line, style), soft_wrap=True)


def _table(report: Report, files: dict[str, Report]) -> Table:
    # The counts that are all zero would only crowd out the file names.
    counts = [count for count in _COUNTS if report[count] or count in ("entries_seen", "imported")]
    table = Table(
        Column("file", "total", overflow="fold"),
        Column("status", no_wrap=True),
        *(Column(_COUNTS[count], f"{report[count]:,}", justify="right", no_wrap=True) for count in counts),
        box=box.SIMPLE,
        show_edge=False,
        pad_edge=False,
        padding=0,
        show_footer=True,
    )
    for name, file in files.items():
        style = {"failed": "red", "unchanged": "dim"}.get(file["status"])
        table.add_row(_text(name), file["status"], *(f"{file[count]:,}" for count in counts), style=style)
    return table


def _remarks(report: Report, files: dict[str, Report]) -> Iterator[tuple[str, str]]:
    dry_run = report["dry_run"]
    for name, reason in sorted(report["passed_over"].items()):
        yield "dim", f"Passed over {name}: {reason}"
    for name, file in files.items():
        if gaps := ", ".join(f"{file[gap]:,} with {words}" for gap, words in _GAPS.items() if file[gap]):
            yield "yellow", f"{name}: of its entries, {gaps}."
        if file["warning"]:
            yield "yellow", f"{name}: {file['warning']}"
        for entry in file["held_back"]:
            yield "yellow", f"{_where(name, entry)}: {entry['outcome']}: {entry['reason']}"
        for note in file["notes"]:
            if note["transcribed"]:
                said = ": ".join(filter(None, (note["verdict"], note["note"])))
                who = f" by {note['author']}" if note["author"] else ""
                warning = f" ({note['warning']})" if note["warning"] else ""
                yield "", f"{_where(name, note)}: note{who}{warning}: {said[:200]}{'…' * (len(said) > 200)}"
            else:
                yield "yellow", f"{_where(name, note)}: {note['path']} is not copied: {note['reason']}"
        if file["error"]:
            yield "red", f"{name}: failed: {file['error']}"
    for pin in report["unresolved_pins"]:
        yield "red", f"{pin['file']}: the pin {pin['source_key']} is unresolved: {pin['outcome']}"

    if report["status"] == "completed" and report["error"]:
        yield "yellow", f"The source is missing, which is allowed. {report['error']}"
    if report["status"] == "failed" and not files:
        return
    added = f"{_some(report['imported'], 'entry', 'entries')} and {_some(report['feedback_imported'], 'note', 'notes')}"
    yield "bold", f"Dry run: would import {added}. Nothing was written." if dry_run else f"Imported {added}."


def _where(name: str, item: Report) -> str:
    return f"{name}, {'line' if name.lower().endswith('.jsonl') else 'entry'} {item['position']}"


def _some(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def _text(text: str, style: str = "") -> Text:
    """Text from a file can neither steer the terminal nor start a line."""
    return Text(plain(text).encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding), style)
