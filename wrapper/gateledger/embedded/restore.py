"""Loads a backup into a database whose extensions may be in other schemas than the backup's were."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path
from typing import IO, Any

import psycopg

from gateledger.embedded import backup
from gateledger.problem import Problem
from gateledger.schema import check, installer, script, timeouts

_ABOUT_EXTENSIONS = re.compile(r"\b(EXTENSION|SCHEMA( -)? gateledger_extensions)\b")
# How a dump names each function and operator class of the extensions, and the schema that it is in here.
_MEMBERS = """
select distinct case m.type when 'function' then a.object_names[2] || '(' else a.object_names[3] end, m.schema
from pg_extension e
join pg_depend d on d.refclassid = 'pg_extension'::regclass and d.refobjid = e.oid and d.deptype = 'e',
  pg_identify_object(d.classid, d.objid, 0) m, pg_identify_object_as_address(d.classid, d.objid, 0) a
where e.extname = any (%s) and m.type in ('function', 'operator class')
"""
_QUALIFIED_NAME = re.compile(r'(?<![\w."])(\w+|"(?:[^"\n]|"")+")\.(\w+\(?)')


def restore(url: str, path: Path, extensions_schema: str | None = None) -> list[str]:
    """Load a backup, void its open tokens, and bring it up to this release. It gives the install's warnings."""
    if check.is_installed(url):
        raise Problem(
            "This database already has gateledger in it, and a restore never overwrites a record. "
            "Restore into a new --data-dir, or an empty database."
        )
    program, entries = _read_contents(backup.clients_for(url, "pg_restore"), path)
    with psycopg.connect(url, autocommit=True) as connection:
        # First, so that a login which may not create the roles is told so before anything is loaded.
        with connection.transaction():
            installer.choose_extensions_schema(connection, extensions_schema)
            for name in ("roles.sql", "install/extensions.sql"):
                connection.execute(script.flatten(script.DB / name).encode())
        _load(url, program, path, entries, _members(connection))
        warnings = installer.install(url)
        with connection.transaction():
            connection.execute(timeouts.SET_ASIDE)
            connection.execute("analyze")
    return warnings


def _read_contents(programs: list[Path], path: Path) -> tuple[Path, str]:
    """The first pg_restore that is new enough for the archive, and its table of contents without the extensions."""
    for program in programs:
        listing = subprocess.run([program, "--list", "--", path], capture_output=True, errors="replace", check=False)
        if " SCHEMA - gateledger_private " in listing.stdout:
            entries = [line for line in listing.stdout.splitlines() if not _ABOUT_EXTENSIONS.search(line)]
            return program, "\n".join(entries)
    raise Problem(
        f'Cannot read {path} as a backup made by "gateledger db backup" or "pg_dump -Fc". '
        f"If a newer pg_dump made it, put that version's pg_restore on PATH.\n{listing.stderr}".strip()
    )


def _members(connection: psycopg.Connection[Any]) -> dict[str, str]:
    return dict(connection.execute(_MEMBERS, [backup.EXTENSIONS]).fetchall())


def _load(url: str, program: Path, path: Path, entries: str, members: dict[str, str]) -> None:
    """Pass the archive through psql, in a transaction that commits only once all of it has been read."""
    login, environment = backup.client_login(url)
    # An older psql may not know the commands that this pg_restore writes.
    own_psql = shutil.which("psql", path=program.parent) or str(backup.clients_for(url, "psql")[0])
    psql = [own_psql, *login, "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1"]
    with (
        tempfile.NamedTemporaryFile("w") as listing,
        tempfile.TemporaryFile("w+", errors="replace") as said,
        subprocess.Popen(
            psql, env=environment, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=said
        ) as loader,
    ):
        assert loader.stdin is not None
        print(entries, file=listing, flush=True)

        @contextmanager
        def section(name: str) -> Iterator[tuple[bytes, IO[bytes]]]:
            options = ["--no-owner", "--no-acl", "--no-tablespaces", f"--use-list={listing.name}", "--file=-"]
            command = [str(program), *options, f"--section={name}", "--", str(path)]
            with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=said) as reader:
                assert reader.stdout is not None
                yield _preamble(reader.stdout), reader.stdout
            if reader.returncode:
                raise subprocess.CalledProcessError(reader.returncode, command)

        sent = False
        with suppress(BrokenPipeError, subprocess.CalledProcessError), loader.stdin:
            loader.stdin.write(f"begin;{timeouts.SET_ASIDE};\n".encode())
            for name in ("pre-data", "data", "post-data"):
                with section(name) as (preamble, rest):
                    loader.stdin.write(preamble)
                    if name == "data":  # Straight through: nothing in the record is rewritten.
                        shutil.copyfileobj(rest, loader.stdin)
                    else:
                        loader.stdin.write(_rebound(rest.read(), members))
            loader.stdin.write(b"select gateledger.void_tokens();\ncommit;\n")
            sent = True
        if loader.wait() or not sent:
            said.seek(0)
            raise Problem(f"The restore failed, and nothing was changed:\n{said.read().strip()}")


def _preamble(section: IO[bytes]) -> bytes:
    """Read the lines before the first object. pg_restore 17 and later set a timeout there that older servers lack."""
    lines = takewhile(lambda line: not line.startswith((b"-- Name: ", b"-- Data for Name: ")), section)
    return b"".join(line for line in lines if line != b"SET transaction_timeout = 0;\n")


def _rebound(definitions: bytes, members: dict[str, str]) -> bytes:
    """Definitions with each use of an extension pointed at the schema that has it here."""

    def here(found: re.Match[str]) -> str:
        schema, name = found.groups()
        is_ours = schema in script.SCHEMAS or schema == "pg_catalog"
        return found[0] if is_ours or name not in members else f"{members[name]}.{name}"

    return _QUALIFIED_NAME.sub(here, definitions.decode()).encode()
