"""Finds this machine's Postgres programs."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from gateledger.problem import Problem

OLDEST = 15
_USUAL_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/local/pgsql/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
    "opt/gateledger/postgres/bin",
)
_INSTALL_COMMANDS = {
    "apt-get": "sudo apt-get install postgresql",
    "dnf": "sudo dnf install postgresql-server postgresql-contrib",
    "brew": "brew install postgresql@18",
}
_CONDA_PREFIX = "~/.local/share/gateledger-postgres"


def major_version(folder: Path) -> int:
    """The version of the server in a folder, or 0 when it holds none."""
    return _version_of(folder / "postgres") if (folder / "initdb").exists() else 0


def find(major: int | None = None) -> Path | None:
    """The folder of a supported server, of exactly this major version if one is given."""
    for folder in _candidates():
        found = major_version(folder)
        if found >= OLDEST and major in (None, found):
            return folder
    return None


def require() -> Path:
    if folder := find():
        return folder
    if chosen := os.environ.get("GATELEDGER_PG_BIN"):
        raise Problem(f"GATELEDGER_PG_BIN is {chosen}, which holds no Postgres server of {OLDEST} or newer.")
    command = next(
        (command for tool, command in _INSTALL_COMMANDS.items() if shutil.which(tool)),
        f"micromamba create -p {_CONDA_PREFIX} -c conda-forge postgresql",
    )
    raise Problem(
        f"No Postgres server of {OLDEST} or newer was found. Install one with:\n  {command}\n"
        "Or set GATELEDGER_PG_BIN to its bin folder, or use --database-url."
    )


def clients(program: str, major: int) -> list[Path]:
    """The client programs for a server of this version: those of the same version first, and then the newer ones."""
    paths = [folder / program for folder in _candidates()] + [Path(path) for path in [shutil.which(program)] if path]
    if usable := [(version, path) for path in paths if (version := _version_of(path)) >= major]:
        return [path for _, path in sorted(usable, key=lambda found: found[0])]
    raise Problem(
        f"The server is Postgres {major}, and no {program} of {major} or newer was found. "
        "Install its client programs, and put them on PATH or set GATELEDGER_PG_BIN to their folder."
    )


def _version_of(program: Path) -> int:
    if not program.exists():
        return 0
    banner = subprocess.run([program, "--version"], capture_output=True, text=True, check=False)
    return int(found[0]) if (found := re.search(r"\d+", banner.stdout)) else 0


def _candidates() -> Iterator[Path]:
    if chosen := os.environ.get("GATELEDGER_PG_BIN"):
        yield Path(chosen).absolute()
        return
    if pg_config := shutil.which("pg_config"):
        yield Path(subprocess.run([pg_config, "--bindir"], capture_output=True, text=True, check=False).stdout.strip())
    if initdb := shutil.which("initdb"):
        yield Path(initdb).resolve().parent
    for pattern in _USUAL_FOLDERS:
        yield from sorted(Path("/").glob(pattern), reverse=True)
    yield Path(_CONDA_PREFIX).expanduser() / "bin"
