"""The databases that the benchmarks share, each made when it is first needed."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any

import click
import psycopg
from psycopg.conninfo import make_conninfo

from bench.archive import entries
from gateledger.embedded import instance
from gateledger.schema import installer
from gateledger.schema.diff import scratch_database

Connection = psycopg.Connection[tuple[Any, ...]]

PLAIN_TABLE = """
create table plain (
  id bigint generated always as identity primary key, gate text, surface text, decided_at date, payload jsonb
)"""
_COLUMNS = "id, gate, surface, artifact_url, decided_at, decision, title, corrects_id, payload"
_NOTES = """
insert into gateledger_private.gate_decision_feedbacks (gate_decision_id, verdict, note, received_at, author, channel)
select id, 'should-have-held', 'This needed a second look.', decided_at, 'reviewer', 'web_ui'
from gateledger_private.gate_decisions where id % 100 = 3
"""
_BEHIND = """
select exists (select from gateledger_private.seal_queue) or exists (select from gateledger_private.index_queue)
"""


@dataclass
class Ledger:
    """An installed database, with a connection for its owner and one for agents."""

    url: str
    size: int
    owner: Connection
    agent: Connection

    def url_of(self, login: str) -> str:
        return make_conninfo(self.url, user=login)

    def catch_up(self) -> None:
        """Runs maintenance until nothing waits to be sealed or indexed."""
        while value(self.owner, _BEHIND):
            self.owner.execute("select gateledger.run_maintenance()")


def value(connection: Connection, query: str, *parameters: object) -> Any:
    ((result,),) = connection.execute(query.encode(), parameters or None).fetchall()
    return result


@dataclass
class Bench:
    """One run. server_url is a superuser's, on a cluster with the embedded one's logins."""

    server_url: str
    sizes: tuple[int, int, int]
    quick: bool
    stack: ExitStack = field(default_factory=ExitStack)

    @cached_property
    def small(self) -> Ledger:
        return self._loaded(self.sizes[0], with_plain=True)

    @cached_property
    def medium(self) -> Ledger:
        return self._loaded(self.sizes[1], with_plain=True)

    @cached_property
    def large(self) -> Ledger:
        return self._loaded(self.sizes[2], with_plain=False)

    def connect(self, url: str) -> Connection:
        return self.stack.enter_context(psycopg.connect(url, autocommit=True))

    def empty(self, size: int = 0) -> Ledger:
        url = self.stack.enter_context(scratch_database(self.server_url))
        superuser = self.connect(url)
        superuser.execute(f"alter database {superuser.info.dbname} owner to {instance.OWNER}".encode())
        url = make_conninfo(url, user=instance.OWNER)
        installer.install(url)
        return Ledger(url, size, self.connect(url), self.connect(make_conninfo(url, user=instance.AGENTS)))

    def _loaded(self, size: int, with_plain: bool) -> Ledger:
        click.echo(f"Loading {size:,} entries.", err=True)
        ledger = self.empty(size)
        _load(ledger)
        if with_plain:
            ledger.owner.execute(PLAIN_TABLE)
            ledger.owner.execute(
                "insert into plain (gate, surface, decided_at, payload)"
                " select gate, surface, decided_at, payload from gateledger.decisions order by id"
            )
        ledger.owner.execute(_NOTES)
        ledger.catch_up()
        ledger.owner.execute("vacuum analyze")
        return ledger


def _load(ledger: Ledger) -> None:
    """COPY through every trigger and index, with maintenance keeping pace."""
    statement = f"copy gateledger_private.gate_decisions ({_COLUMNS}) from stdin"
    for number, batch in groupby(_rows(ledger.size), lambda row: row[0] // 144):
        with ledger.owner.cursor().copy(statement.encode()) as stream:
            for row in batch:
                stream.write_row(row)
        ledger.catch_up()
        # A real ledger grows slowly enough for autovacuum to keep up. This load does not.
        if number % max(ledger.size // 5000, 1) == 0:
            ledger.owner.execute("vacuum gateledger_private.vocabulary")
    value(ledger.owner, "select setval('gateledger_private.gate_decisions_id_seq', %s)", ledger.size)


def _rows(size: int) -> Iterator[tuple[Any, ...]]:
    """Rows of gate_decisions. One in fifty corrects the one before."""
    rated = ("", "", "")
    for n, (gate, surface, entry) in enumerate(entries(size), start=1):
        url = entry.pop("pr", None) or entry.pop("issue")
        corrects = n - 1 if n % 50 == 25 else None
        gate, surface, url = rated = rated if corrects else (gate, surface, url)
        entry["pr" if gate == "pr_merge" else "issue"] = url
        promoted = entry["decided_at"], entry["decision"], entry["title"]
        yield n, gate, surface, url, *promoted, corrects, json.dumps(entry)
