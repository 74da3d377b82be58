"""The database that a command works on: the one at --database-url, or the embedded one."""

import functools
import getpass
import os
import string
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, LiteralString, Self
from urllib.parse import quote

import click
import psycopg
from click.core import ParameterSource

from gateledger.cli import values
from gateledger.embedded import instance
from gateledger.embedded.cluster import Cluster
from gateledger.schema import check


@dataclass(frozen=True)
class Target:
    database_url: str | None
    data_dir: Path
    may_create: bool = True

    def existing(self) -> Self:
        """For commands that need a ledger: a mistyped folder or a failed restore must not pass for an empty one."""
        return replace(self, may_create=False)

    @property
    def served_url_file(self) -> Path:
        """Where `serve` leaves its public URL, for the commands that print links."""
        return self.data_dir / "public-url"

    @contextmanager
    def url(self, *, install: bool = True) -> Iterator[str]:
        """Its URL. The embedded database is started and, unless told otherwise, installed or upgraded."""
        if self.database_url:
            yield self.database_url
        else:
            if self.may_create and not Cluster(self.data_dir).exists():
                click.echo(f"Creating a new database in {self.data_dir}.", err=True)
            with instance.running(self.data_dir, install=install, create=self.may_create) as cluster:
                yield cluster.url(instance.OWNER, instance.DATABASE)

    @contextmanager
    def connect(self) -> Iterator[psycopg.Connection[tuple[Any, ...]]]:
        with (
            self.url() as url,
            psycopg.connect(
                url, autocommit=True, prepare_threshold=None, client_encoding="utf8", application_name=_introduction()
            ) as connection,
        ):
            check.require_version(connection)
            yield connection

    def value(self, query: LiteralString, *parameters: object) -> Any:
        """The one value that a statement returns."""
        with self.connect() as connection:
            ((value,),) = connection.execute(query, parameters)
            return value


def _introduction() -> str:
    """Declares the OS user to the record of administration. A pooler passes an application name on, in ASCII."""
    try:
        user = getpass.getuser()
    except (KeyError, OSError):  # A container's user may have no name.
        user = f"uid {os.getuid()}"
    return f"gateledger as {quote(user, safe=string.punctuation + ' ', errors='replace')}"


def pass_target(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the two options, and hand it the choice as its first argument."""

    @click.option(
        "--database-url",
        envvar="GATELEDGER_DATABASE_URL",
        show_envvar=True,
        metavar="URL",
        callback=values.postgres_url,
        help="Your own Postgres database, in place of the embedded one.",
    )
    @click.option(
        "--data-dir",
        envvar="GATELEDGER_DATA_DIR",
        show_envvar=True,
        type=click.Path(file_okay=False, path_type=str),
        callback=values.folder,
        default=instance.default_data_dir(),
        show_default=True,
        help="Where the embedded database is kept.",
    )
    @functools.wraps(command)
    def with_target(database_url: str | None, data_dir: Path, **options: Any) -> None:
        source = click.get_current_context().get_parameter_source
        if source("data_dir") is ParameterSource.COMMANDLINE:
            if source("database_url") is ParameterSource.COMMANDLINE:
                raise click.UsageError("Give --database-url or --data-dir, not both.")
            database_url = None  # What was typed wins over the environment.
        command(Target(database_url, data_dir), **options)

    return with_target
