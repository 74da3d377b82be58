import re
import tomllib
from decimal import Decimal
from pathlib import Path

import click
import simplejson

from gateledger.cli.target import Target, pass_target
from gateledger.cli.terminal import plain
from gateledger.problem import Problem
from gateledger.schema import script

_FILE = click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))


@click.group()
def command() -> None:
    """Manage the approval gate's policy."""


@command.command()
@_FILE
@pass_target
def apply(target: Target, file: Path) -> None:
    """Check a TOML policy and put it in force as a new version."""
    source, document = _read(file)
    query = "select gateledger.apply_policy(%s, %s)"
    click.echo(f"Policy version {target.value(query, document, source)} is in force.")


@command.command()
def example() -> None:
    """Print a policy to start from."""
    click.echo((script.EXAMPLES / "policy.toml").read_text(encoding="utf-8"), nl=False)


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
    for change in report["changes"]:
        lines += ["", "{tool_name}: {count} from {was} to {would_be}".format_map(change)]
        lines += ["  {task_id}: {subject} ({reason})".format_map(example) for example in change["latest"]]
    if objected := report["would_allow_rejected"]:
        lines += ["", f"It would allow {len(objected)} that a person rejected or sent back:"]
        lines += [
            f"  {c['thread_id']} {c['subject']} ({c['reviewer']}: {c['message'] or c['action']})" for c in objected
        ]
    click.echo("\n".join(map(plain, lines)))


def _read(file: Path) -> tuple[str, str]:
    """The file's text, and the same as JSON with every digit kept. SQL checks what it says."""
    try:
        source = file.read_text(encoding="utf-8-sig")
        return source, simplejson.dumps(tomllib.loads(source, parse_float=_number), default=_no_dates)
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
    raise ValueError(f"rules cannot compare the date or time {value}. Put it in quotes to match it as text.")
