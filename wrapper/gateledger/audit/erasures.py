"""Checks what an export says of erasing: its stubs, and the contents that go with its leaves."""

import json
from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

_NAMED = 20


class Erasures:
    """Is given each line of an export in turn. A stub comes before its list, and a row before its erasure."""

    def __init__(self, contents: Iterator[str] | None) -> None:
        self.count = 0
        self.stubs = 0
        self.lists_end: int | None = None  # The number of the line after which no list of stubs counts.
        self._unlisted: dict[str, str] = {}
        self._unexplained: dict[str, set[int]] = defaultdict(set)
        self._altered: list[str] = []
        self._contents = contents
        self._next_contents = next(contents, None) if contents else None

    def add_stub(self, line: str, kind: str, row_id: int) -> None:
        self.stubs += 1
        self._unlisted[_digest(line)] = f"{kind} {row_id}"
        self._unexplained[kind].add(row_id)

    def add_leaf(self, line: str, number: int, version: int, kind: str, row_id: int) -> None:
        if kind == "admin_event":
            self._add_admin_event(_fields(line))
        if version < 3:
            return
        if self.lists_end is None:
            # Only the upgrade's lists count, or a later one could hide any leaf.
            fields: Any = _fields(line) if kind == "stub_list" else {"digests": [], "is_last": True}
            for digest in fields["digests"]:
                self._unlisted.pop(digest, None)
            self.lists_end = number if fields["is_last"] else None
        if self._contents and (digest := _fields(line).get("contents_digest")):
            self._match_contents(self._contents, digest, kind, row_id)

    def findings(self) -> Iterator[str]:
        yield from _first([f"{row} is a stub that the upgrade did not seal." for row in self._unlisted.values()])
        yield from _first([f"The contents of {row} do not match its leaf." for row in self._altered])
        missing = [f"{kind} {row_id}" for kind, ids in self._unexplained.items() for row_id in sorted(ids)]
        yield from _first([f"The contents of {row} are missing, and no erasure names it." for row in missing])
        if self._next_contents is not None:
            yield "The contents have a line that belongs to no leaf, or is out of order. Are they this export's?"

    def _add_admin_event(self, fields: dict[str, Any]) -> None:
        if fields["action"] != "contents.erased":
            return
        for kind, runs in fields["details"]["rows"].items():
            waiting = self._unexplained[kind]
            for first, last in runs:
                run = range(first, last + 1)
                self.count += len(run)
                waiting.difference_update(run if len(run) < len(waiting) else [row for row in waiting if row in run])

    def _match_contents(self, contents: Iterator[str], digest: str, kind: str, row_id: int) -> None:
        line = self._next_contents
        if line is None or not line.startswith(f'{{"id": {row_id}, "kind": "{kind}", '):
            self._unexplained[kind].add(row_id)
            return
        if _digest(line) != digest:
            self._altered.append(f"{kind} {row_id}")
        self._next_contents = next(contents, None)


def _fields(leaf: str) -> Any:
    return json.loads(leaf)["fields"] or {"action": None, "digests": [], "is_last": True}


def _digest(line: str) -> str:
    return sha256(line.encode()).hexdigest()


def _first(findings: list[str]) -> Iterator[str]:
    """One wrong file can make a finding of every row."""
    yield from findings[:_NAMED]
    if len(findings) > _NAMED:
        yield f"So it is with {len(findings) - _NAMED} more."
