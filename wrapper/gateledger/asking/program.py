"""How another program starts this one."""

import sys
from pathlib import Path


def own_command() -> list[str]:
    """The words that start this installation of gateledger from any folder, with any PATH."""
    script = Path(sys.argv[0])
    # Without -P, a file named gateledger.py in the agent's own folder would run instead.
    return [str(script.absolute())] if script.name == "gateledger" else [sys.executable, "-P", "-m", "gateledger"]
