"""What recording and importing cost, in time and on disk."""

import json
from collections.abc import Iterator
from statistics import mean, median

from bench import importing
from bench.archive import entries
from bench.figures import Figure, in_turn, milliseconds
from bench.ledgers import Bench, value

_SIZE = """
select sum(pg_total_relation_size(oid))::float8 / 1e6 from pg_class
where relkind = 'r' and relnamespace = %s::regnamespace
"""


def storage(bench: Bench) -> Iterator[Figure]:
    """Every table and index of the schema counts, the sealed log included."""
    ledger = bench.medium
    ours, plain = (value(ledger.owner, _SIZE, schema) for schema in ("gateledger_private", "public"))
    yield Figure(f"Storage at {ledger.size:,}", ours, plain, "MB", "plain table", "times the cost", 3)


def record(bench: Bench) -> Iterator[Figure]:
    """Each entry is committed by itself, into a ledger that is already large. Maintenance runs after each round."""
    ledger = bench.medium
    count = max(ledger.size // 15, 5)
    made = [(gate, surface, json.dumps(entry)) for gate, surface, entry in entries(count, seed=2)]
    insert = "insert into plain (gate, surface, payload) values (%s, %s, %s) returning id"
    medians, means = [], []
    for start in range(5):
        rows = made[start::5]
        ours, bare = in_turn(
            rows,
            lambda row: value(ledger.agent, "select gateledger.record_decision(%s, %s, %s)::text", *row),
            lambda row: value(ledger.owner, insert, *row),
        )
        medians.append((median(ours), median(bare)))
        means.append((mean(ours) + milliseconds(ledger.catch_up) / len(rows), mean(bare)))
    work = "Recording a 10 KB entry"
    yield Figure.of_pairs(f"{work}, median", medians, "ms", "bare INSERT", "times the cost", 5)
    yield Figure.of_pairs(f"{work}, mean with indexing and sealing", means, "ms", "bare INSERT", "times the cost", 6)


def imports(bench: Bench) -> Iterator[Figure]:
    took = {name: seconds * 1000 for name, seconds in importing.measure(bench.server_url, bench.quick).items()}
    first, against = took["first_run"], "first import"
    yield Figure("Importing ten times the archive", took["ten_times"], first, "ms", against, "times the cost", 12)
    yield Figure("Importing the archive again", took["rerun"], first, "ms", against, "times faster", 10)
    work = "Importing again, with the command's start-up"
    yield Figure(work, took["command_rerun"], took["command_first_run"], "ms", against, "times faster")
