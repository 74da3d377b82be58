"""Installs or upgrades the schema, in one transaction."""

from pathlib import Path
from typing import Any

import psycopg

from gateledger.problem import Problem
from gateledger.schema import script, timeouts


def install(url: str, db: Path = script.DB, *, extensions_schema: str | None = None) -> list[str]:
    """Bring a database to this release's schema, and give the warnings that the install raised."""
    warnings: list[str] = []
    with psycopg.connect(url, prepare_threshold=None, client_encoding="utf8") as connection:
        connection.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
        connection.add_notice_handler(lambda said: warnings.append(_words(said)))
        connection.execute(timeouts.SET_ASIDE)
        connection.execute("set local client_min_messages = warning")
        choose_extensions_schema(connection, extensions_schema)
        # The script takes this lock too. Here it keeps the version from changing between the look and the install.
        connection.execute("select pg_catalog.pg_advisory_xact_lock(pg_catalog.hashtext('gateledger.install'))")
        _run(connection, list(script.statements(_installed_version(connection), db)), db)
    return warnings


def choose_extensions_schema(connection: psycopg.Connection[Any], name: str | None) -> None:
    if name:
        connection.execute("select pg_catalog.set_config('gateledger.extensions_schema', %s, true)", [name])


def _installed_version(connection: psycopg.Connection[Any]) -> int:
    ((schema,),) = connection.execute("select pg_catalog.to_regnamespace('gateledger_private')")
    if schema is None:
        return 0
    ((found,),) = connection.execute("select pg_catalog.max(version) from gateledger_private.schema_versions")
    return int(found)


def _run(connection: psycopg.Connection[Any], statements: list[script.Piece], db: Path) -> None:
    cursors = [connection.cursor() for _ in statements]
    try:
        # Without a wait for each answer, since the tables are locked meanwhile and the database may be far away.
        with connection.pipeline():
            for cursor, statement in zip(cursors, statements, strict=True):
                cursor.execute(statement.sql.encode())
    except psycopg.Error as error:
        if error.sqlstate is None:
            raise
        failed = next(s for cursor, s in zip(cursors, statements, strict=True) if cursor.pgresult is None)
        line = failed.line + failed.sql.count("\n", 0, int(error.diag.statement_position or 0))
        place = f"db/{failed.file.resolve().relative_to(db.resolve())}, line {line}"
        raise Problem(f"The install failed at {place}, and was rolled back.\n{_words(error.diag)}") from None


def _words(said: psycopg.errors.Diagnostic) -> str:
    return "\n".join(filter(None, (said.message_primary, said.message_detail, said.message_hint)))
