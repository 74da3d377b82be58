"""Compares a database with a fresh install, through migra."""

import copy
import secrets
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import psycopg
from psycopg import sql
from psycopg.conninfo import make_conninfo

from gateledger.problem import Problem
from gateledger.schema import installer, script

_EXTENSIONS = """
select extname, nspname from pg_extension join pg_namespace n on n.oid = extnamespace
where extname in ('fuzzystrmatch', 'pg_trgm', 'pgcrypto') and nspname <> 'pg_catalog'
"""


@contextmanager
def scratch_database(server_url: str) -> Iterator[str]:
    """An empty database on a server, dropped afterwards."""
    name = f"gateledger_scratch_{secrets.token_hex(6)}"
    identifier = sql.Identifier(name)
    with psycopg.connect(server_url, autocommit=True) as connection:
        try:
            connection.execute(sql.SQL("create database {} template template0 encoding 'UTF8'").format(identifier))
        except psycopg.errors.InsufficientPrivilege:
            raise Problem(
                "This needs a scratch database, and the login lacks CREATEDB. "
                f"A DBA can give it: alter role {sql.Identifier(connection.info.user).as_string(connection)} createdb"
            ) from None
        try:
            yield make_conninfo(server_url, dbname=name)
        finally:
            # Without FORCE, which is refused when another role's process is there, even one about to end.
            connection.execute(sql.SQL("drop database {}").format(identifier))


def statements(from_url: str, to_url: str) -> list[str]:
    """The SQL that would make the first database's gateledger schemas equal the second's."""
    try:
        with warnings.catch_warnings(action="ignore"):  # migra imports the deprecated pkg_resources.
            from migra import Migration
            from schemainspect import get_inspector
            from sqlalchemy import NullPool, create_engine
    except ImportError:
        raise Problem('Comparing schemas needs the "diff" extra: pip install ".[diff]" in a clone.') from None

    # Reading a catalog takes seconds, so each is read once, and narrowed to one schema at a time.
    catalogs = []
    for url in (from_url, to_url):
        engine = create_engine("postgresql+psycopg://", creator=partial(psycopg.connect, url), poolclass=NullPool)
        with engine.connect() as connection:
            catalogs.append(get_inspector(connection))

    found: list[str] = []
    for schema in script.SCHEMAS:
        old, new = map(copy.copy, catalogs)
        old.one_schema(schema)
        new.one_schema(schema)
        migration = Migration(old, new, schema=schema)
        migration.set_safety(False)
        migration.add_all_changes()
        found += migration.statements
    return found


def drift(url: str) -> list[str]:
    """The SQL that would make a database equal a fresh install."""
    with psycopg.connect(url) as connection:
        extensions = connection.execute(_EXTENSIONS).fetchall()
    with scratch_database(url) as fresh:
        # Our code is bound to the extensions where they are, which is no difference.
        with psycopg.connect(fresh) as connection:
            for name, schema in extensions:
                connection.execute(sql.SQL("create schema if not exists {}").format(sql.Identifier(schema)))
                connection.execute(
                    sql.SQL("create extension {} schema {}").format(*map(sql.Identifier, (name, schema)))
                )
        installer.install(fresh)
        return statements(url, fresh)
