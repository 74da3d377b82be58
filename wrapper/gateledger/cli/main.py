"""Finds the commands, and turns what they raise into a message."""

import pkgutil
import sys
from importlib import import_module
from typing import Any

import click

from gateledger.cli import commands, values
from gateledger.problem import Problem

# A module whose name is a Python keyword ends in an underscore.
_MODULES = {module.name.rstrip("_"): module.name for module in pkgutil.iter_modules(commands.__path__)}
_WHICH_LOGIN = 'The "db" commands need the database\'s owner, and the others a login with gateledger_admin.'
_IS_CLIENT_ALONE = "serve" not in _MODULES
_CLIENT_ALONE = "This is the client alone, with guard, hook and proxy. Run other commands on the gate's machine."


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if _IS_CLIENT_ALONE and cmd_name not in _MODULES:
            ctx.fail(f"No such command {cmd_name!r}. {_CLIENT_ALONE}")
        # For a mistyped name all are loaded, since click suggests the nearest of those that it has.
        for name in [cmd_name] if cmd_name in _MODULES else _MODULES:
            module = import_module(f"{commands.__name__}.{_MODULES[name]}")
            self.add_command(values.check_all_text(module.command), name)
        return self.commands.get(cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly when a reader such as head has had enough.
        except (Problem, OSError) as problem:
            raise click.ClickException(str(problem)) from None
        except Exception as error:
            psycopg = sys.modules.get("psycopg")  # The client, installed alone, has none.
            if not (psycopg and isinstance(error, psycopg.Error)):
                raise
            message = error.diag.message_primary or str(error).strip()
            hint = error.diag.message_hint or (_WHICH_LOGIN if error.sqlstate == "42501" else "")
            raise click.ClickException(f"{message.rstrip('.')}. {hint}".strip()) from None


@click.group(
    cls=_Commands,
    help=_CLIENT_ALONE if _IS_CLIENT_ALONE else None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="gateledger")
def main() -> None:
    """The record and the gate for what AI agents are allowed to do.

    Start with "gateledger serve". Without --database-url, every command uses a private Postgres
    cluster in the data directory. Those that add something set it up when it is missing.
    """
