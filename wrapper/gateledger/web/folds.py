"""Folds the runs of routine calls in a task's story."""

from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from gateledger.web import room

_SHORTEST_FOLD = 3
# The most bytes that the templates add to an entry, and to each answer in it.
_AROUND_ENTRY, _AROUND_ANSWER = 1000, 400

Entry = dict[str, Any]


@dataclass(frozen=True)
class Run:
    entries: list[Entry]
    is_folded: bool

    @property
    def tools(self) -> list[tuple[str, int]]:
        return Counter(entry["tool_name"] for entry in self.entries).most_common()


def runs(entries: list[Entry]) -> list[Run]:
    """The last entry stays in sight, since it is what the agent is doing."""
    room.take(sum(_AROUND_ENTRY + _AROUND_ANSWER * len(entry.get("answers", ())) for entry in entries))
    alike = [(list(run), is_routine) for is_routine, run in groupby(entries[:-1], _is_routine)]
    return [
        *(Run(run, is_routine and len(run) >= _SHORTEST_FOLD) for run, is_routine in alike),
        Run(entries[-1:], False),
    ]


def _is_routine(entry: Entry) -> bool:
    return entry.get("status") == "allow" and not (
        entry["outcome"] == "failed" or entry["is_erased"] or entry["answers"]
    )
