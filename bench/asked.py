"""How often a coding agent's calls need a person, beside nah: python -m bench.asked FILE

The commands in the file are text for a verdict, and are never run.
"""

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import chdir
from dataclasses import dataclass
from importlib.resources import files
from itertools import islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import click

from bench import report
from bench.agents import agent_environment, beside_nah, scratch_project
from bench.ledgers import Bench, Ledger, value
from gateledger.hook import command, hosts
from scripts.throwaway import throwaway_cluster

_LATEST = """
select (
  select to_jsonb(r) from (select status, reason, thread_id, id from gateledger.requests order by id desc limit 1) r
)
"""
_SIGN_IN = """
insert into gateledger_private.people (name, name_key) values ('reviewer', 'reviewer') on conflict do nothing;
select set_config('gateledger.credential', gateledger_private.open_sign_in(id), true) from gateledger_private.people
"""
_APPROVE = "select gateledger.review_thread(%s, 'original', 'approve', standing_for => %s, standing_scope => %s)"

# Answers the thread that a call opened, given the ledger and the thread's id.
Reviewer = Callable[[Ledger, str], None]


def approve_with_its_like(ledger: Ledger, thread_id: str) -> None:
    """Approve, and allow its like in the project for as long as policy offers, if it does."""
    with ledger.owner.transaction():
        ledger.owner.execute(_SIGN_IN)
        options = value(ledger.owner, "select gateledger.get_review(%s) -> 'options'", thread_id)
        offered = options["like"] and "project" in options["like"]["scopes"]
        grant = (options["standing_for"], "project") if offered else (None, None)
        value(ledger.owner, _APPROVE, thread_id, *grant)


# Each is one pass over the file, on a gate of its own.
REVIEWERS: dict[str, Reviewer | None] = {
    "Nobody grants anything": None,
    "Each question is approved, with a project grant where one is offered": approve_with_its_like,
}


@dataclass(frozen=True)
class Line:
    host: str
    root: str
    given: dict[str, Any]
    """The hook's input."""

    def moved_to(self, folder: Path) -> "Line":
        text = json.dumps(self.given).replace(json.dumps(self.root)[1:-1], str(folder))
        return Line(self.host, str(folder), json.loads(text))


def lines_of(file: Path) -> Iterator[Line]:
    with (gzip.open if file.suffix == ".gz" else open)(file, "rt", encoding="utf-8") as texts:
        for line in map(json.loads, texts):
            given = {name: line[name] for name in ("session_id", "cwd", "tool_name", "tool_input")}
            yield Line(line["host"], line["root"], given | {"hook_event_name": hosts.HOSTS[line["host"]].event})


def reasons_to_stop(
    ledger: Ledger, env: dict[str, str], lines: list[Line], folders: dict[str, Path], reviewer: Reviewer | None
) -> list[str | None]:
    """For each call in turn, why the hook did not let it run, or None."""
    reasons = []
    for line in lines:
        before, said = value(ledger.owner, _LATEST), _through_hook(env, line, folders[line.root])
        request = value(ledger.owner, _LATEST)
        if said is None or request == before:  # It rejoined a review, or the gate could not take it.
            reasons.append(said and ("A repeat of an unanswered call" if "Nobody answered" in said else said))
            continue
        reasons.append(f"{line.given['tool_name']}: {request['reason']}")
        if reviewer and request["status"] == "pending_review":
            reviewer(ledger, request["thread_id"])
            _through_hook(env, line, folders[line.root])  # The retry spends the approval.
    return reasons


def _through_hook(env: dict[str, str], line: Line, folder: Path) -> str | None:
    variable = hosts.HOSTS[line.host].root_variable
    # Codex's hook takes its own folder for the root, so that must exist.
    text = json.dumps((line if variable else line.moved_to(folder)).given).encode()
    with patch.dict(os.environ, env | ({variable: line.root} if variable else {})), chdir(folder):
        answer = command.answer(command.Options(line.host, wait=0), lambda _: text)
    return (answer.error or answer.output) if answer.status or '"deny"' in answer.output else None


def nah_verdicts(lines: list[Line], folders: dict[str, Path], home: Path) -> Counter[str]:
    verdicts = Counter[str]()
    for root, folder in folders.items():
        calls = json.dumps([(line.host, line.moved_to(folder).given) for line in lines if line.root == root])
        program = [sys.executable, "-P", str(Path(__file__).with_name("nah_verdicts.py"))]
        env = {"PATH": os.environ["PATH"], "HOME": str(home)}
        verdicts.update(json.loads(subprocess.check_output(program, input=calls, text=True, cwd=folder, env=env)))
    return verdicts


def _share(stopped: int, lines: list[Line]) -> str:
    return f"{stopped:,} of {len(lines):,} calls stopped ({stopped / len(lines):.1%})"


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--policy", type=click.Path(exists=True, path_type=Path), help="In place of the coding-agent starter.")
@click.option("--first", type=click.IntRange(1), help="Only this many of the calls.")
@click.option("--timed", default=40, show_default=True, help="How many allowed commands to time as real processes.")
@click.option("--reasons", default=15, show_default=True, help="How many of the commonest reasons to list.")
def main(file: Path, policy: Path | None, first: int | None, timed: int, reasons: int) -> None:
    """Feed FILE's calls to the hook in order. Each line is JSON with host, session_id, root, cwd, tool_name and
    tool_input, and the file may be gzipped."""
    if not (lines := list(islice(lines_of(file), first))):
        raise click.UsageError(f"{file} has no calls.")
    rules = tomllib.loads((policy or files("gateledger") / "starters" / "coding-agent.toml").read_text())

    with tempfile.TemporaryDirectory() as scratch, throwaway_cluster() as cluster:
        roots, bench = dict.fromkeys(line.root for line in lines), Bench(cluster.url(), (0, 0, 0), quick=False)
        folders = {root: scratch_project(Path(scratch, f"project-{n}")) for n, root in enumerate(roots)}
        with bench.stack:
            for title, reviewer in REVIEWERS.items():
                with agent_environment(ledger := bench.empty(), rules) as env:
                    found = reasons_to_stop(ledger, env, lines, folders, reviewer)
                    kinds = Counter(re.sub(r"THR-\w+", "a thread", reason) for reason in found if reason)
                    click.echo(f"\n{title}: {_share(kinds.total(), lines)}")
                    for reason, count in kinds.most_common(reasons):
                        click.echo(f"{count:6,}  {reason[:160]!r}")
                    commands = [
                        line
                        for line, reason in zip(lines, found, strict=True)
                        if line.given["tool_name"] == "Bash" and not reason
                    ]
                    if timed and commands and not reviewer:
                        folder, sample = Path(scratch, "project-0"), commands[:: max(len(commands) // timed, 1)]
                        inputs = [line.moved_to(folder).given for line in sample[:timed]]
                        click.echo(f"\n{report.table([beside_nah(env, folder, inputs)])}")

        verdicts = nah_verdicts(lines, folders, Path(scratch, "home"))
        click.echo(f"\nnah: {_share(len(lines) - verdicts['allow'], lines)}, {verdicts['deny']:,} of them denied")


if __name__ == "__main__":
    main()
