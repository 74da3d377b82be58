import signal
import subprocess
from pathlib import Path
from typing import NoReturn

import click

from gateledger.asking.outcomes import AnotherCall
from gateledger.cli import runnable, values
from gateledger.cli.terminal import plain
from gateledger.client import Gate, GateError, NotPermitted, Proposal, Stopped, TimedOut

# From sysexits.h, and the shell's own.
_UNAVAILABLE, _TRY_AGAIN, _NO_PERMISSION, _CANNOT_RUN, _NOT_FOUND, _INTERRUPTED = 69, 75, 77, 126, 127, 130


@click.command(context_settings={"allow_interspersed_args": False})
@click.option("--tool", required=True, metavar="NAME", help="What policy knows this command as.")
@click.option("--subject", required=True, metavar="TEXT", help="One line for the reviewer.")
@click.option("--task-id", metavar="ID", help="Groups this with other requests, such as a CI run's.")
@click.option("--timeout", type=click.FloatRange(0), metavar="SECONDS", help="How long to wait for a person.")
@click.option("--resume", "thread_id", metavar="THREAD_ID", help="Go on waiting for an earlier request.")
@click.option(
    "--retry-for",
    type=click.FloatRange(0),
    default=30,
    show_default=True,
    metavar="SECONDS",
    help="How long to go on trying a gate that does not answer.",
)
@click.argument("argv", nargs=-1, required=True, type=click.UNPROCESSED, metavar="-- COMMAND...")
def command(
    tool: str,
    subject: str,
    task_id: str | None,
    timeout: float | None,
    thread_id: str | None,
    retry_for: float,
    argv: tuple[str, ...],
) -> None:
    """Run a command only with the approval gate's permission.

    It asks the server at GATELEDGER_URL with the key in GATELEDGER_API_KEY, and proposes {"argv", "cwd"}.
    The exit status is the command's own. If it was not run, that is 77 (rejected or paused), 75 (timed
    out), 69 (the gate failed), 126 (it cannot start), 127 (it was not found) or 130 (Ctrl-C).
    """
    waiting_on = thread_id

    def announce(proposal: Proposal) -> None:
        nonlocal waiting_on
        waiting_on = proposal.thread_id
        click.echo(plain(f"Waiting for a person to answer at {proposal.review_url}"), err=True)

    try:
        call = _checked_call(argv)
        with Gate(retry_for=retry_for) as gate:
            gate.run(
                _execute,
                call,
                tool_name=tool,
                subject=lambda _: subject,
                task_id=task_id or "",
                timeout=timeout,
                thread_id=thread_id,
                on_pending=announce,
            )
    except subprocess.CalledProcessError as failure:
        raise SystemExit(failure.returncode if failure.returncode > 0 else 128 - failure.returncode) from None
    except KeyboardInterrupt:
        _leave(_INTERRUPTED, f"Interrupted. {_how_to_resume(waiting_on)}" if waiting_on else "Interrupted.")
    except TimedOut as refusal:
        _leave(_TRY_AGAIN, f"Not run. Nobody answered in time. {_how_to_resume(refusal.thread_id)}")
    except Stopped as refusal:
        later = f" After the pause, repeat this with --resume {refusal.thread_id}." if refusal.thread_id else ""
        _leave(_NO_PERMISSION, f"Not run. {refusal} {refusal.advice}{later}")
    except AnotherCall as refusal:
        _leave(_NO_PERMISSION, f"Not run. {refusal} --resume needs the same --tool, command and folder as at first.")
    except GateError as refusal:
        _leave(_UNAVAILABLE, f"Not run. {refusal} {_how_to_resume(waiting_on) if waiting_on else ''}".strip())
    except NotPermitted as refusal:
        _leave(_NO_PERMISSION, f"Not run. {refusal}")
    except OSError as error:
        _leave(_CANNOT_RUN, str(error))


def _checked_call(argv: tuple[str, ...]) -> dict[str, object]:
    """Whatever would keep the command from starting is found now, before a person's approval is spent on it."""
    call: dict[str, object] = {
        "argv": [values.utf8(word, f"Word {place} of the command") for place, word in enumerate(argv, 1)],
        "cwd": values.utf8(str(Path.cwd()), "The current folder's path"),
    }
    if not (program := runnable.locate(argv[0])):
        _leave(_NOT_FOUND, f"There is no command {argv[0]!r}.")
    if obstacle := runnable.obstacle(program):
        _leave(_CANNOT_RUN, f"Cannot run {argv[0]!r}. {obstacle}")
    return call


def _execute(argv: list[str], cwd: str) -> None:
    with subprocess.Popen(argv, cwd=cwd) as process:
        # A cancelled CI job must stop the command too. Ctrl-C reaches it by itself, and it decides.
        signal.signal(signal.SIGTERM, lambda *_: process.terminate())
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, argv)


def _how_to_resume(thread_id: str | None) -> str:
    return f"To go on waiting, repeat this with --resume {thread_id}."


def _leave(status: int, message: str) -> NoReturn:
    click.echo(plain(message), err=True)
    raise SystemExit(status)
