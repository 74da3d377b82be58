"""`gateledger hook`: a coding agent runs it before each tool call.

Hosts run the tool when a hook crashes or is late. So there are two ways out, and both are here: status 0 in silence,
and status 2 with a reason on standard error, which every host takes as a denial.
"""

import os
import signal
import sys
from typing import NoReturn

_ENDING_SIGNALS = ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGUSR1", "SIGUSR2")


def main(words: list[str]) -> NoReturn:
    try:
        for name in _ENDING_SIGNALS:
            signal.signal(getattr(signal, name), _interrupted)
        from gateledger.hook.command import run  # Here, so that a broken installation denies too.

        refusal = run(words)
    except SystemExit:  # argparse has printed the help, with 0, or a usage error, with 2.
        raise
    except BaseException as error:
        refusal = f"This call did not run. gateledger hook failed: {error!r}"
    if refusal is not None:
        _deny(refusal)
    os._exit(0)  # Taking the interpreter down in order would add a tenth to the time.


def _interrupted(number: int, _frame: object) -> NoReturn:
    _deny(f"This call did not run. gateledger hook was stopped by {signal.Signals(number).name}.")


def _deny(reason: str) -> NoReturn:
    try:
        os.write(sys.stderr.fileno(), f"{reason}\n".encode(errors="backslashreplace"))
    finally:
        os._exit(2)
