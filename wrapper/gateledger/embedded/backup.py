"""Backups are pg_dump's own archives of gateledger's schemas, so they move between any two databases."""

import os
import subprocess
from pathlib import Path

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from gateledger.embedded import binaries
from gateledger.problem import Problem
from gateledger.schema import check, script

EXTENSIONS = ["fuzzystrmatch", "pg_trgm", "pgcrypto"]


def dump(url: str, path: Path) -> None:
    """Write one consistent snapshot, while writers go on."""
    if not check.is_installed(url):
        raise Problem("gateledger is not installed in this database, so there is nothing to back up.")
    # Schema version 1 kept its extensions in a schema of its own.
    contents = [f"--schema={name}" for name in (*script.SCHEMAS, "gateledger_extensions")]
    contents += [f"--extension={name}" for name in EXTENSIONS]
    login, environment = client_login(url)
    command: list[str | Path] = [clients_for(url, "pg_dump")[0], *login, "--format=custom", f"--file={path}", *contents]
    done = subprocess.run(command, env=environment, capture_output=True, check=False)
    if done.returncode:
        raise Problem(f"pg_dump failed, and nothing was changed:\n{done.stderr.decode(errors='replace').strip()}")


def dump_privately(url: str, path: Path) -> None:
    """The same, to a new file for its owner's eyes only, which a failure does not leave behind."""
    path.touch(0o600)
    try:
        dump(url, path)
    except BaseException:
        path.unlink()
        raise


def clients_for(url: str, program: str) -> list[Path]:
    with psycopg.connect(url) as connection:
        return binaries.clients(program, connection.info.server_version // 10000)


def client_login(url: str) -> tuple[list[str], dict[str, str]]:
    """A client program's options and environment. Anyone can read a command line, so the password is not on it."""
    parts = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    secret = {"PGPASSWORD": parts.pop("password")} if "password" in parts else {}
    return ["--no-password", f"--dbname={make_conninfo(**parts)}"], {**os.environ, **secret}
