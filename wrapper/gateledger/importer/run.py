"""Hands a source's files to the database, one file and one transaction at a time."""

import hashlib
import os
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, LiteralString
from uuid import UUID

import psycopg
from psycopg.types.json import Jsonb

from gateledger.importer.files import File, Listing, decode, list_local, storable
from gateledger.problem import Problem

Report = dict[str, Any]


@dataclass(frozen=True)
class Import:
    connection: psycopg.Connection[tuple[Any, ...]]
    source: str | None
    pins: str | None = None
    gate: str | None = None
    surface: str | None = None
    dry_run: bool = False
    include_recorded_live: bool = False
    allow_missing_source: bool = False
    fields: dict[str, str] | None = None
    date_order: str | None = None

    def __post_init__(self) -> None:
        if self.connection.isolation_level is not psycopg.IsolationLevel.READ_COMMITTED:
            self.connection.isolation_level = psycopg.IsolationLevel.READ_COMMITTED

    def run(self, track: Callable[[list[File]], Iterable[File]] = iter) -> Report:
        with ExitStack() as stack:
            try:
                listing, source_error = self._list(stack), None
            except Problem as problem:
                listing, source_error = Listing([], is_folder=False), str(problem)
            if listing.is_folder and (self.gate or self.surface):
                raise Problem("--gate and --surface are for one file, and this source is a folder.")

            if self.dry_run:
                # So that even a dry run that is killed leaves nothing behind.
                stack.enter_context(self.connection.transaction(force_rollback=True))
            run = self._value(
                "select gateledger.start_import(%s, %s, %s, %s, %s, %s)",
                *(self._label(), self.pins, self.dry_run, self.include_recorded_live),
                *(Jsonb(self.fields or {}), self.date_order),
            )
            for file in track(listing.files):
                self._send(run, file)
            report: Report = self._value(
                "select gateledger.finish_import(%s, %s, %s)", run, source_error, self.allow_missing_source
            )
        return report

    def _label(self) -> str:
        if not self.source:
            return "(none)"
        return storable(self.source if self.source.startswith("github:") else Path(self.source).resolve())

    def _list(self, stack: ExitStack) -> Listing:
        if not self.source:
            raise Problem(
                "There is no source. Name one, or set GATE_DECISION_LEDGER_DIR or GATE_DECISION_LEDGER_GITHUB."
            )
        if self.source.startswith("github:"):
            from gateledger.importer.github import list_github  # httpx is slow to load.

            return stack.enter_context(list_github(storable(self.source)))
        if self.source.startswith(("https://", "http://")):
            raise Problem("A web address is no source. For a repository, write github:OWNER/REPO/PATH[@REF].")
        return list_local(Path(os.path.expanduser(self.source)))  # noqa: PTH111 (Path's own raises for an unknown user.)

    def _send(self, run: UUID, file: File) -> None:
        if self._is_settled(run, file, file.hash):
            return
        try:
            content = file.read()
            content_hash = file.hash or hashlib.sha256(content).hexdigest()
            if not self._is_settled(run, file, content_hash):
                self._value(
                    "select gateledger.import_file(%s, %s, %b, %s, %s, %s) is not null",
                    *(run, file.name, decode(content), self.gate, self.surface, content_hash),
                )
        except (Problem, OSError, psycopg.Error) as error:
            if self.connection.broken:
                raise
            self._value("select gateledger_app.fail_file(%s, %s, %s)", run, file.name, _cause(error))

    def _is_settled(self, run: UUID, file: File, content_hash: str | None) -> bool:
        offer: LiteralString = "select gateledger_app.offer_file(%s, %s, %s, %s, %s, %s) is not null"
        return bool(self._value(offer, run, file.name, file.size, content_hash, self.gate, self.surface))

    def _value(self, query: LiteralString, *parameters: object) -> Any:
        with self.connection.transaction():
            ((value,),) = self.connection.execute(query, parameters)
        return value


def _cause(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"Cannot read it: {error.strerror}."
    if isinstance(error, psycopg.Error):
        return f"Postgres refused it: {error.diag.message_primary or error}."
    return str(error)
