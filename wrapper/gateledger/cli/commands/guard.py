import shutil
import signal
import subprocess
from pathlib import Path

import click

from gateledger.cli.terminal import plain
from gateledger.client import Gate, GateError, NotPermitted, Proposal, TimedOut

# From sysexits.h, and the shell's own.
_UNAVAILABLE, _TRY_AGAIN, _NO_PERMISSION, _CANNOT_RUN, _NOT_FOUND = 69, 75, 77, 126, 127


@click.command(context_settings={"allow_interspersed_args": False})
@click.option("--tool", required=True, metavar="NAME", help="What policy knows this command as.")
@click.option("--subject", required=True, metavar="TEXT", help="One line for the reviewer.")
@click.option("--task-id", metavar="ID", help="Groups this with other requests, such as a CI run's.")
@click.option("--timeout", type=click.FloatRange(0), metavar="SECONDS", help="How long to wait for a person.")
@click.option("--resume", "thread_id", metavar="THREAD_ID", help="Go on waiting for an earlier request.")
@click.argument("argv", nargs=-1, required=True, type=click.UNPROCESSED, metavar="-- COMMAND...")
def command(
    tool: str, subject: str, task_id: str | None, timeout: float | None, thread_id: str | None, argv: tuple[str, ...]
) -> None:
    """Run a command only with the approval gate's permission.

    It asks the server at GATELEDGER_URL with the key in GATELEDGER_API_KEY, and proposes {"argv", "cwd"}.
    The exit status is the command's own. If it was not run, that is 77 (rejected), 75 (timed out) or
    69 (the gate failed).
    """
    if not shutil.which(argv[0]):  # Found out now, before a person's approval is spent on it.
        _leave(_NOT_FOUND, f"There is no command {argv[0]!r}.")
    try:
        with Gate() as gate:
            gate.run(
                _execute,
                {"argv": list(argv), "cwd": str(Path.cwd())},
                tool_name=tool,
                subject=lambda _: subject,
                task_id=task_id or "",
                timeout=timeout,
                thread_id=thread_id,
                on_pending=_announce,
            )
    except subprocess.CalledProcessError as failure:
        raise SystemExit(failure.returncode if failure.returncode > 0 else 128 - failure.returncode) from None
    except TimedOut as refusal:
        _leave(_TRY_AGAIN, f"Not run. {refusal} To go on waiting, repeat this with --resume {refusal.thread_id}.")
    except NotPermitted as refusal:
        _leave(_UNAVAILABLE if isinstance(refusal, GateError) else _NO_PERMISSION, f"Not run. {refusal}")
    except OSError as error:
        _leave(_CANNOT_RUN, str(error))


def _execute(argv: list[str], cwd: str) -> None:
    with subprocess.Popen(argv, cwd=cwd) as process:
        # A cancelled CI job must stop the command too. Ctrl-C reaches it by itself, and it decides.
        signal.signal(signal.SIGTERM, lambda *_: process.terminate())
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, argv)


def _announce(proposal: Proposal) -> None:
    click.echo(f"Waiting for a person to answer at /reviews/{plain(proposal.thread_id)}", err=True)


def _leave(status: int, message: str) -> None:
    click.echo(plain(message), err=True)
    raise SystemExit(status)
