import re
import tomllib
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from importlib.resources import files
from pathlib import Path
from typing import Any

import click
import simplejson
from psycopg import IsolationLevel

from gateledger.cli.target import Target, pass_target
from gateledger.cli.terminal import plain
from gateledger.problem import Problem
from gateledger.schema import timeouts

_FILE = click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
_DROPPED_TOOLS = """
    select name
    from gateledger.policies new
    join gateledger.policies old on old.version = new.version - 1, jsonb_object_keys(old.document -> 'tools') name
    where new.version = %s and not new.document -> 'tools' ? name
    order by name
"""
_SUGGESTED = (
    "select gateledger.suggest_rules(%s), (select source from gateledger.policies order by version desc limit 1)"
)


@click.group()
def command() -> None:
    """Manage the approval gate's policy."""


@command.command()
@_FILE
@pass_target
def apply(target: Target, file: Path) -> None:
    """Check a TOML policy, run its tests, and put it in force in place of the whole of the last one."""
    source, document = _read(file)
    with target.connect() as connection:
        ((report,),) = connection.execute("select gateledger.check_policy(%s)", [document])
        _warn(report)
        _require_passing(report)
        # Whatever the database's default: a new budget must see every earlier call.
        connection.isolation_level = IsolationLevel.READ_COMMITTED
        with connection.transaction():
            ((version,),) = connection.execute("select gateledger.apply_policy(%s, %s)", [document, source])
        dropped = [name for (name,) in connection.execute(_DROPPED_TOOLS, [version])]
        with connection.transaction():
            connection.execute(timeouts.SET_ASIDE)
            ((forecast,),) = connection.execute("select gateledger_app.keep_days_forecast()")
    click.echo(f"Policy version {version} is in force.")
    if forecast:
        when = "Maintenance erases" if forecast["has_started"] else "From {starts_at}, maintenance erases"
        said = when + " contents that are {days} days old, for good. Rows that are that old by then: {rows}."
        click.echo(said.format_map(forecast))
    if dropped:
        click.echo(
            f"It replaces version {version - 1} whole, and no longer lists {plain(', '.join(dropped))}.", err=True
        )


@command.command()
@_FILE
@click.option("--tool", metavar="NAME", help="Explain a call of this tool, rule by rule.")
@click.option("--payload", metavar="JSON", help="That call's arguments.")
@click.option("--caller", metavar="NAME", help="The key or login that makes it.")
@click.option("--at", metavar="TIME", help="When it is made, as in 2026-03-02T09:30:00Z. The default is now.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@pass_target
def check(target: Target, file: Path, as_json: bool, **call: str | None) -> None:
    """Run a draft's tests and look for known traps. Nothing is stored, and budgets are taken to be empty."""
    if call["tool"] is None and any(value is not None for value in call.values()):
        raise click.UsageError("To explain a call, give --tool too.")
    report = target.value(
        "select gateledger.check_policy(%s, %s, %s, %s, %s)",
        *(_read(file)[1], call["tool"], _payload(call["payload"]), call["caller"], _moment(call["at"])),
    )
    if as_json:
        click.echo(simplejson.dumps(report, indent=2))
    else:
        _warn(report)
        if report["explanation"]:
            click.echo("\n".join(map(plain, _explained(report["explanation"]))))
        elif not report["failures"]:
            click.echo(f"The policy is valid. Tests passed: {report['tests']}. Warnings: {len(report['warnings'])}.")
    _require_passing(report)


@command.command()
@click.argument("name", type=click.Choice(["refunds", "coding-agent", "mcp"]), default="refunds")
def example(name: str) -> None:
    """Print a policy to start from, with its tests. The default is refunds."""
    click.echo((files("gateledger") / "starters" / f"{name}.toml").read_text(encoding="utf-8"), nl=False)


@command.command()
@click.option("--version", type=click.IntRange(1, 2**31 - 1), help="An earlier version.")
@pass_target
def show(target: Target, version: int | None) -> None:
    """Print the policy in force, as it was written."""
    with target.existing().connect() as connection:
        found = connection.execute(
            "select version, applied_by, applied_at, coalesce(source, jsonb_pretty(document))"
            " from gateledger.policies where coalesce(version = %s, true) order by version desc limit 1",
            [version],
        ).fetchone()
    if not found:
        raise Problem(
            f"There is no version {version}." if version else "No policy yet, so every request goes to review."
        )
    click.echo("# Version {}, applied by {} at {:%Y-%m-%d %H:%M %Z}".format(*found), err=True)
    click.echo(found[3].rstrip("\n"))


@command.command()
@_FILE
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@pass_target
def simulate(target: Target, file: Path, as_json: bool) -> None:
    """Replay past requests through a draft, and report what would change. Nothing is stored."""
    report = target.existing().value("select gateledger.simulate_policy(%s)", _read(file)[1])
    if as_json:
        click.echo(simplejson.dumps(report, indent=2))
        return

    lines = [f"{report['changed']} of {report['requests']} past requests would get another answer."]
    if report["not_replayed"]:
        lines += [f"{report['not_replayed']} could not be replayed, because what the rules read was not stored."]
    if report["erased"]:
        lines += [f"{report['erased']} could not be replayed, because they were erased."]
    for change in report["changes"]:
        lines += ["", "{tool_name}: {count} from {was} to {would_be}".format_map(change)]
        lines += ["  {task_id}: {subject} ({reason})".format_map(example) for example in change["latest"]]
    if objected := report["would_allow_rejected"]:
        lines += ["", f"It would allow {report['would_allow_rejected_count']} that a person rejected or sent back:"]
        lines += [
            f"  {c['thread_id']} {c['subject']} ({c['reviewer']}: {c['message'] or c['action']})" for c in objected
        ]
    click.echo("\n".join(map(plain, lines)))


@command.command()
@click.option(
    "--questions",
    type=click.IntRange(1, 20_000),
    default=1000,
    show_default=True,
    help="How many of the latest to learn from.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@pass_target
def suggest(target: Target, questions: int, as_json: bool) -> None:
    """Print allow rules for what people keep approving, to append to the policy. Nothing is applied."""
    with target.existing().connect() as connection:
        ((report, source),) = connection.execute(_SUGGESTED, [questions])
    if as_json:
        click.echo(simplejson.dumps(report, indent=2))
        return

    # The line break comes first, since the policy's file may not end with one.
    heading = "".join(f"\n# {plain(line)}" for line in _period_and_gain(report))
    text = "\n\n".join([heading, *(rule["toml"] for rule in report["rules"])])
    click.echo(text)
    try:
        tomllib.loads((source or "") + text)
    except tomllib.TOMLDecodeError:
        click.echo(
            "Warning: the policy in force has rules = [ ... ] in a table that these belong in, and TOML cannot append"
            " to such a list. Write that list as [[tools.NAME.rules]] tables first.",
            err=True,
        )


def _period_and_gain(report: dict[str, Any]) -> Iterator[str]:
    if not report["questions"]:
        yield "No call has needed a person, so there is nothing to learn from."
        return
    start, end = (f"{datetime.fromisoformat(report[name]):%Y-%m-%d %H:%M}" for name in ("from", "to"))
    yield f"Questions read: {report['questions']:,}, from {start} to {end} UTC."
    if report["has_earlier"]:
        yield "There are earlier ones. To read further back, raise --questions."
    if report["erased"] or report["not_replayed"]:
        yield "Left out, with their verdicts: {erased:,} erased and {not_replayed:,} redacted.".format_map(report)
    if report["rules"]:
        yield "Added to policy version {policy_version}, these rules would have saved {saved:,}.".format_map(report)
    elif report["grantable"]:
        yield "No rule: each needs five approvals, in more than one task, and no objection."
    else:
        yield "No rule: the policy in force lets nobody allow the like of any of them for a project."
    yield from map("Not suggested: {like}, approved {approvals} times, since {reason}.".format_map, report["held_back"])


def _warn(report: dict[str, Any]) -> None:
    for warning in report["warnings"] + report["shortages"]:
        click.echo(f"Warning: {plain(warning)}", err=True)


def _require_passing(report: dict[str, Any]) -> None:
    if failures := report["failures"]:
        raise Problem("\n  ".join(["The policy is refused:", *map(plain, failures)]))


def _explained(explanation: dict[str, Any]) -> Iterator[str]:
    results = {"true": "matches", "false": "no match", "doubt": "in doubt", "replaced": "replaced"}
    for rule in explanation["rules"]:
        yield f"{results[rule['result']]:<10}{rule['rule']}"
    for step in explanation["steps"]:
        yield f"{step['status'].removeprefix('pending_'):<10}Step: {step['step']}"
        yield from (f"{'':<12}{path or '/'}" for path in step["paths"])
        if step["status"] != "allow":
            yield f"{'':<12}{step['message'] or step['reason']}"
    yield f"{explanation['status'].removeprefix('pending_')}: {explanation['reason']}"
    if explanation["message"]:
        yield f"The agent is told: {explanation['message']}"
    for needed in explanation["requirements"] or []:
        yield f"Approvals needed: {needed['approvals']}, from {needed['reviewers'] or 'anyone'}."


def _payload(text: str | None) -> str | None:
    try:
        simplejson.loads("{}" if text is None else text)
    except ValueError as error:
        raise click.BadParameter(f"It is not JSON: {error}.", param_hint="--payload") from None
    return text


def _moment(text: str | None) -> datetime | None:
    """A time with no offset is this machine's."""
    try:
        return None if text is None else datetime.fromisoformat(text).astimezone()
    except ValueError:
        raise click.BadParameter("Write it as in 2026-03-02T09:30:00Z.", param_hint="--at") from None


def _read(file: Path) -> tuple[str, str]:
    """The file's text, and the same as JSON with every digit kept. SQL checks what it says."""
    try:
        source = file.read_text(encoding="utf-8-sig")
        document = tomllib.loads(source, parse_float=_number)
        for test in document["tests"] if isinstance(document.get("tests"), list) else []:
            if isinstance(test, dict) and isinstance(test.get("at"), datetime):
                test["at"] = test["at"].isoformat()
        return source, simplejson.dumps(document, default=_no_dates)
    except UnicodeDecodeError as error:
        raise Problem(f"{file} is not UTF-8 text (at byte {error.start}). Save it as UTF-8.") from None
    except ValueError as error:
        # The line is shown with escapes, because the cause is often a pasted character that looks right.
        line = [ascii(source.split("\n")[int(number) - 1]) for number in re.findall(r"at line (\d+),", str(error))[-1:]]
        raise Problem("\n  ".join([f"{file} is not a valid TOML policy: {error}", *line])) from None


def _number(text: str) -> Decimal:
    if not Decimal(text).is_finite():
        raise ValueError(f"{text} is not a number that a rule can use.")
    return Decimal(text)


def _no_dates(value: object) -> None:
    raise ValueError(f'rules cannot compare the date or time {value}. Put it in quotes, as in "09:00".')
