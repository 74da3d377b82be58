"""Text search and precedents against a scan, and reads that must not slow down as the ledger grows."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from statistics import median

from bench.archive import entries
from bench.figures import Figure, in_rounds, in_turn, milliseconds
from bench.ledgers import Bench, Ledger, value

# One pass gives the page and the total.
_SCAN = """
select id, gate, surface, decided_at, count(*) over () from {table} where payload::text ilike %s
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


def _scan(ledger: Ledger, query: str, table: str = "plain") -> tuple[list[int], int]:
    pattern = "%" + query.replace("_", r"\_") + "%"
    rows = ledger.owner.execute(_SCAN.format(table=table).encode(), [pattern]).fetchall()
    return [row[0] for row in rows], rows[0][-1] if rows else 0


def _compared(ledger: Ledger, kind: str, query: str, table: str = "plain") -> Figure:
    found = _search(ledger, query)

    def scan() -> None:
        if _scan(ledger, query, table) != found:
            raise RuntimeError(f"The search and the scan disagree on {query!r}.")

    # A scan takes seconds, so there are only two, and the baseline gets the better one.
    ours, scans = [], []
    for _ in range(2):
        scans.append(milliseconds(scan))
        ours += [milliseconds(partial(_search, ledger, query)) for _ in range(3)]
    work = f"{kind}: `{query}` ({found[1]:,} found)"
    figure = Figure(work, median(ours), min(scans), "ms", "scan", "times faster")
    return replace(figure, spread=(min(scans) / max(ours), min(scans) / min(ours)))


def search(bench: Bench) -> Iterator[Figure]:
    ledger = bench.medium
    figures = [_compared(ledger, kind, query) for kind, query in queries(ledger)]
    ranked = sorted(figures, key=lambda figure: figure.ratio)
    work = f"Text search at {ledger.size:,}"
    yield replace(ranked[(len(ranked) - 1) // 2], work=f"{work}, median query", against="`ILIKE` scan", target=100)
    yield replace(ranked[0], work=f"{work}, slowest query", against="`ILIKE` scan", target=10)
    yield from (replace(figure, is_detail=True) for figure in figures)


def _drafts(count: int) -> list[tuple[str, str]]:
    """Gate and entry, like those in the ledger and not among them."""
    return [(gate, json.dumps(entry)) for gate, _, entry in entries(count, seed=3)]


def _find_precedents(ledger: Ledger, draft: tuple[str, str]) -> None:
    if not value(ledger.agent, "select gateledger.find_precedents(%s, %s)", *draft)["precedents"]:
        raise RuntimeError("A draft has no precedent, so its time says nothing.")


def precedents(bench: Bench) -> Iterator[Figure]:
    ledger, drafts = bench.medium, _drafts(25)
    pairs = []
    for start in range(5):
        ours = [milliseconds(partial(_find_precedents, ledger, draft)) for draft in drafts[start::5]]
        pairs.append((median(ours), milliseconds(partial(_scan, ledger, "xylophone"))))
    work = f"`find_precedents` with a 10 KB draft at {ledger.size:,}"
    yield Figure.of_pairs(work, pairs, "ms", "`ILIKE` scan", "times faster", 20)


def scale(bench: Bench) -> Iterator[Figure]:
    small, medium, large = bench.small, bench.medium, bench.large

    mix = queries(large)
    ours = [median(milliseconds(partial(_search, large, query)) for _ in range(3)) for _, query in mix]
    scans = [min(milliseconds(partial(_scan, small, query)) for _ in range(2)) for _, query in queries(small)]
    work, against = f"Text search at {large.size:,}", f"`ILIKE` scan of {small.size:,}"
    yield Figure(f"{work}, median query", median(ours), median(scans), "ms", against, "times faster", 1)
    # This ledger is too large to copy, or to scan for every query.
    slowest = _compared(large, *mix[ours.index(max(ours))], table="gateledger_private.gate_decisions")
    yield replace(slowest, work=f"{work}, slowest query", against="`ILIKE` scan", target=10)
    yield replace(slowest, is_detail=True)

    drafts = _drafts(5 if bench.quick else 25)
    times = in_turn(drafts, partial(_find_precedents, large), partial(_find_precedents, medium))
    work, against = f"`find_precedents` at {large.size:,}", f"itself at {medium.size:,}"
    yield Figure.of_pairs(work, in_rounds(*times), "ms", against, "times the cost", 3)

    # shop is the busiest surface, with two fifths of the entries.
    for work, call in {
        "Last ten of a surface": """select gateledger.search_decisions('{"surface": "shop"}', per_page => 10)""",
        "`get_gate_calibration`": "select gateledger.get_gate_calibration('pr_merge', 'shop')",
    }.items():
        times = in_turn([call] * (10 if bench.quick else 100), partial(value, large.agent), partial(value, small.agent))
        against = f"itself at {small.size:,}"
        yield Figure.of_pairs(f"{work} at {large.size:,}", in_rounds(*times), "ms", against, "times the cost", 5)
