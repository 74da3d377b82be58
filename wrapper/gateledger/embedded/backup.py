"""Backups are pg_dump's own archives of gateledger's schemas, so they move between any two databases."""

import os
import subprocess
from pathlib import Path

import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from gateledger.embedded import binaries
from gateledger.problem import Problem
from gateledger.schema import check, script

_EXTENSIONS = ["fuzzystrmatch", "pg_trgm", "pgcrypto"]
_CONTENTS = [
    *(f"--schema={name}" for name in ("gateledger", "gateledger_private", "gateledger_extensions")),
    *(f"--extension={name}" for name in _EXTENSIONS),
]


def dump(url: str, path: Path) -> None:
    """Write one consistent snapshot, while writers go on."""
    if not check.is_installed(url):
        raise Problem("gateledger is not installed in this database, so there is nothing to back up.")
    _run(binaries.client("pg_dump", _major_version(url)), url, "--format=custom", f"--file={path}", *_CONTENTS)


def restore(url: str, path: Path) -> None:
    """Load a backup into a database without gateledger, void its open tokens, and bring it up to this release."""
    if check.is_installed(url):
        raise Problem(
            "This database already has gateledger in it, and a restore never overwrites a record. "
            "Restore into a new --data-dir, or an empty database."
        )
    program = binaries.client("pg_restore", _major_version(url))
    listing = subprocess.run([program, "--list", "--", path], capture_output=True, check=False)
    if b" SCHEMA - gateledger_private " not in listing.stdout:
        said = listing.stderr.decode(errors="replace")
        raise Problem(
            f'Cannot read {path} as a backup made by "gateledger db backup" or "pg_dump -Fc".\n{said}'.strip()
        )

    with psycopg.connect(url, autocommit=True) as connection:
        query = "select extname from pg_extension where extname = any (%s) order by 1"
        if present := [name for (name,) in connection.execute(query, [_EXTENSIONS])]:
            raise Problem(
                f"This database already has {', '.join(present)}, which the backup must put in the schema they had. "
                'Restore into one made with "create database ... template template0".'
            )
        # First, so that a login which may not create the roles is told so before anything is loaded.
        connection.execute(script.flatten(script.DB / "roles.sql").encode())
        _run(program, url, "--single-transaction", "--no-owner", "--no-acl", "--no-tablespaces", "--", str(path))
        # Nobody has a grant until the install, so no token can be spent in between.
        connection.execute("select gateledger.void_tokens()")
        script.install(url)
        connection.execute("set statement_timeout = 0; analyze")


def _major_version(url: str) -> int:
    with psycopg.connect(url) as connection:
        return connection.info.server_version // 10000


def _run(program: Path, url: str, *arguments: str) -> None:
    # Anyone on the machine can read a command line, so the password goes in the environment.
    parts = {name: str(value) for name, value in conninfo_to_dict(url).items()}
    secret = {"PGPASSWORD": parts.pop("password")} if "password" in parts else {}
    done = subprocess.run(
        [program, "--no-password", f"--dbname={make_conninfo(**parts)}", *arguments],
        env={**os.environ, **secret},
        capture_output=True,
        check=False,
    )
    if done.returncode:
        raise Problem(
            f"{program.name} failed, and nothing was changed:\n{done.stderr.decode(errors='replace').strip()}"
        )
