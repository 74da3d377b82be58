"""How often find_precedents finds what an author cited: python -m bench.precedents HISTORY"""

import gzip
import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from bench.ledgers import Bench, Ledger, value
from scripts.throwaway import throwaway_cluster

Line = dict[str, Any]
Ranking = Callable[[Line], list[int]]


def read(history: Path) -> list[Line]:
    lines = []
    with (gzip.open if history.suffix == ".gz" else open)(history, "rt", encoding="utf-8-sig") as file:
        for number, text in enumerate(file, start=1):
            if not text.strip():
                continue
            try:
                line = json.loads(text)
            except json.JSONDecodeError as error:
                raise click.ClickException(f"Line {number} of {history} is not JSON: {error.msg}.") from None
            if not (isinstance(line, dict) and isinstance(line.get("n"), int) and isinstance(line.get("cites"), list)):
                raise click.ClickException(f'Line {number} of {history} needs a number "n" and a list "cites".')
            lines.append(line)
    return lines


def _entry(line: Line) -> Line:
    return {key: item for key, item in line.items() if key not in ("n", "cites")}


def by_ledger(ledger: Ledger, past: list[Line]) -> Ranking:
    record = "select gateledger.record_decision('pr_merge', 'history', %s) #> '{gate_decision,id}'"
    ledger.agent.execute("set synchronous_commit = off")
    numbers = {value(ledger.agent, record, json.dumps(_entry(line))): line["n"] for line in past}
    ledger.catch_up()

    def ranking(line: Line) -> list[int]:
        found = value(ledger.agent, "select gateledger.find_precedents('pr_merge', %s)", json.dumps(_entry(line)))
        return [numbers[precedent["id"]] for precedent in found["precedents"]]

    return ranking


def _terms(item: object) -> list[str]:
    """Words and whole paths, from the strings at any depth."""
    if isinstance(item, dict):
        return _terms([inner for key, inner in item.items() if key != "decided_at"])
    if isinstance(item, list):
        return [term for inner in item for term in _terms(inner)]
    text = item.lower() if isinstance(item, str) else ""
    return re.findall(r"\w+", text) + [piece for piece in text.split() if "/" in piece]


def by_bm25(past: list[Line]) -> Ranking:
    """The baseline: BM25 with every term of the query, but for those in over a tenth of the entries."""
    counts = {line["n"]: Counter(_terms(line)) for line in past}
    lengths = {n: terms.total() for n, terms in counts.items()}
    mean_length = sum(lengths.values()) / len(past)
    holders = defaultdict(list)
    for n, terms in counts.items():
        for term in terms:
            holders[term].append(n)

    def ranking(line: Line) -> list[int]:
        scores: dict[int, float] = defaultdict(float)
        for term in sorted(set(_terms(line))):
            if len(found := holders[term]) <= len(past) / 10:
                rarity = math.log(1 + (len(past) - len(found) + 0.5) / (len(found) + 0.5))
                for n in found:
                    times = counts[n][term]
                    scores[n] += rarity * times / (times + 1.2 * (0.25 + 0.75 * lengths[n] / mean_length))
        return sorted(scores, key=lambda n: (scores[n], n), reverse=True)[:10]

    return ranking


@click.command()
@click.argument("history", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--held-out", default=2000, type=click.IntRange(1), help="How many of the last lines are not recorded.")
def main(history: Path, held_out: int) -> None:
    """Record all but the last lines of HISTORY, and ask for the precedents of each later line that cites one.

    HISTORY has one JSON object a line, oldest first, and may be gzipped. Each is an entry, with its number under "n"
    and the numbers of the earlier lines that it cites under "cites". A hit has a cited line among its ten results.
    """
    try:
        lines = read(history)
    except (UnicodeDecodeError, OSError, EOFError) as error:
        raise click.ClickException(f"{history} cannot be read as UTF-8 text: {error}") from None
    past = lines[:-held_out]
    recorded = {line["n"] for line in past}
    queries = [line for line in lines[-held_out:] if recorded.intersection(line["cites"])]
    if not queries:
        raise click.ClickException(f"None of the last {held_out} of {len(lines)} lines cites one before those.")

    click.echo(f"{len(past):,} entries and {len(queries):,} queries.")
    with throwaway_cluster() as cluster:
        bench = Bench(cluster.url(), (0, 0, 0), quick=False)
        with bench.stack:
            for name, ranking in {"BM25": by_bm25(past), "find_precedents": by_ledger(bench.empty(), past)}.items():
                hits = sum(not set(ranking(query)).isdisjoint(query["cites"]) for query in queries)
                click.echo(f"{name}: {hits} hits, {hits / len(queries):.1%}")


if __name__ == "__main__":
    main()
