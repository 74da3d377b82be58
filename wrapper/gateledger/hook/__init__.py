"""`gateledger hook`: a coding agent runs it before each tool call, and after.

Hosts run the tool when a hook crashes or is late. So every way out is here: an answer that was written whole, or else
status 2 with a reason on standard error, which every host takes as a denial.
"""

from __future__ import annotations

import gc
import os
import signal
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

_ENDING_SIGNALS = ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGUSR1", "SIGUSR2")


class _Interrupted(BaseException):
    """Raised, so that the hook can say on its way out that nobody waits."""


def main(words: list[str]) -> NoReturn:
    status = 2
    gc.disable()  # It would only slow the imports. A long wait makes little garbage.
    try:
        for name in _ENDING_SIGNALS:
            signal.signal(getattr(signal, name), _interrupt)
        from gateledger.hook.command import run  # Here, so that a broken installation denies too.

        answer = run(words)
        sys.stdout.buffer.write(answer.output.encode())
        sys.stdout.buffer.flush()
        _say(answer.error)
        status = answer.status
    except _Interrupted as name:
        _say(f"This call did not run. gateledger hook was stopped by {name}.")
    except BaseException as error:
        _say(f"This call did not run. gateledger hook failed: {error!r}")
    finally:
        os._exit(status)  # Taking the interpreter down in order would add a tenth to the time.


def _interrupt(number: int, _frame: object) -> NoReturn:
    raise _Interrupted(signal.Signals(number).name)


def _say(text: str) -> None:
    if text:
        os.write(sys.stderr.fileno(), f"{text}\n".encode(errors="backslashreplace"))
