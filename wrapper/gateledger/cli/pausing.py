"""What the commands pause and resume share."""

from collections.abc import Callable
from typing import TypeVar

import click

from gateledger.cli.listing import print_rows
from gateledger.cli.target import Target

F = TypeVar("F", bound=Callable[..., object])


def scope_options(command: F) -> F:
    key = click.option("--key", metavar="NAME", help="Only this key. Without it, the whole gate.")
    task = click.option("--task", metavar="ID", help="Only this task of that key.")
    return key(task(command))


def scope_name(key: str | None, task: str | None) -> str:
    if task and not key:
        raise click.UsageError("--task needs --key, since each key names its own tasks.")
    return f"the task {task} of {key}" if task else f"the key {key}" if key else "the whole gate"


def print_pauses(target: Target) -> None:
    print_rows(
        target,
        "select coalesce(key_name, '(the whole gate)') as paused, task_id, paused_by, paused_at"
        " from gateledger.pauses order by id",
        "Nothing is paused.",
    )
