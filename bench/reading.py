"""Text search against a scan, and reads that must not slow down as the ledger grows."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from statistics import median

from bench.figures import Figure, in_turn, milliseconds
from bench.ledgers import Bench, Ledger, value

# One pass gives the page and the total.
_SCAN = """
select id, gate, surface, decided_at, count(*) over () from plain where payload::text ilike %s
order by decided_at desc nulls last, id desc limit 25
"""
_FROM_ENTRIES = {
    "file name": r"\w+\.(?:py|go|yml)\b",
    "PR number": r"#\d+",
    "hash": r"(?<=commit )[0-9a-f]{7}",
    "rare word": r"\b[a-z]+_[a-z]+_[a-z]+\b",
}
_FIXED = {
    "common word": ["customer", "deadlock"],
    "phrase": ["stale handler", "in the", "the of"],
    "two letters": ["th", "7f"],
    "absent": ["xylophone", "no_such_file.rs"],
}


def queries(ledger: Ledger) -> list[tuple[str, str]]:
    """The mix, as kind and text. Names and numbers are the first met a third, and two thirds, of the way in."""
    sample = (
        "select string_agg(payload::text, ' ' order by id) from gateledger.decisions where id - %s between 0 and 20"
    )
    texts = [value(ledger.owner, sample, ledger.size * third // 3) for third in (1, 2)]
    drawn = {kind: [re.findall(pattern, text)[0] for text in texts] for kind, pattern in _FROM_ENTRIES.items()}
    return [(kind, query) for kind, some in (drawn | _FIXED).items() for query in some]


def _search(ledger: Ledger, query: str) -> tuple[list[int], int]:
    found = value(ledger.agent, "select gateledger.search_decisions(%s)", json.dumps({"query": query}))
    return [decision["id"] for decision in found["gate_decisions"]], found["pagination"]["total_count"]


def _scan(ledger: Ledger, query: str) -> tuple[list[int], int]:
    rows = ledger.owner.execute(_SCAN, ["%" + query.replace("_", r"\_") + "%"]).fetchall()
    return [row[0] for row in rows], rows[0][-1] if rows else 0


def _compared(ledger: Ledger, kind: str, query: str) -> Figure:
    found = _search(ledger, query)

    def scan() -> None:
        if _scan(ledger, query) != found:
            raise RuntimeError(f"The search and the scan disagree on {query!r}.")

    # A scan takes seconds, so there are only two, and the baseline gets the better one.
    ours, scans = [], []
    for _ in range(2):
        scans.append(milliseconds(scan))
        ours += [milliseconds(partial(_search, ledger, query)) for _ in range(3)]
    return Figure(f"{kind}: `{query}` ({found[1]:,} found)", median(ours), min(scans), "ms", "scan", "times faster")


def search(bench: Bench) -> Iterator[Figure]:
    ledger = bench.medium
    figures = [_compared(ledger, kind, query) for kind, query in queries(ledger)]
    ranked = sorted(figures, key=lambda figure: figure.ratio)
    work = f"Text search at {ledger.size:,}"
    yield replace(ranked[(len(ranked) - 1) // 2], work=f"{work}, median query", against="`ILIKE` scan", target=100)
    yield replace(ranked[0], work=f"{work}, slowest query", against="`ILIKE` scan", target=3)
    yield from figures


def scale(bench: Bench) -> Iterator[Figure]:
    small, large = bench.small, bench.large

    ours = [median(milliseconds(partial(_search, large, query)) for _ in range(3)) for _, query in queries(large)]
    scans = [min(milliseconds(partial(_scan, small, query)) for _ in range(2)) for _, query in queries(small)]
    work, against = f"Text search at {large.size:,}", f"`ILIKE` scan of {small.size:,}"
    yield Figure(f"{work}, median query", median(ours), median(scans), "ms", against, "times faster", 1)
    yield Figure(f"{work}, slowest query", max(ours), max(scans), "ms", against, "times the cost")

    # shop is the busiest surface, with two fifths of the entries.
    for work, call in {
        "Last ten of a surface": """select gateledger.search_decisions('{"surface": "shop"}', per_page => 10)""",
        "`get_gate_calibration`": "select gateledger.get_gate_calibration('pr_merge', 'shop')",
    }.items():
        grown, young = in_turn([call] * 100, partial(value, large.agent), partial(value, small.agent))
        against = f"itself at {small.size:,}"
        yield Figure(f"{work} at {large.size:,}", median(grown), median(young), "ms", against, "times the cost", 5)
