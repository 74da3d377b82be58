"""The worst legal shapes of input, at each call's limit and at a tenth of it: time, and Postgres's memory."""

import json
import random
import re
import string
from collections.abc import Callable, Iterator
from itertools import count, islice
from pathlib import Path
from typing import NamedTuple

import psycopg

from bench.figures import Figure, milliseconds
from bench.ledgers import Bench, Ledger, value
from bench.serving import POLICY, new_key
from gateledger.embedded import instance

KIB = 1024


def distinct_words(size: int) -> str:
    """Made-up words of six letters, which hardly ever repeat."""
    letters = random.Random(size).choices(string.ascii_lowercase, k=size)
    letters[6::7] = " " * len(letters[6::7])
    return "".join(letters)


def _nested(inner: str, levels: int = 61) -> str:
    return '{"a": ' * levels + inner + "}" * levels


def _listed(item: str, size: int) -> str:
    return "[" + ", ".join([item] * (size // (len(item) + 2))) + "]"


def _text(text: str) -> str:
    return json.dumps({"reason": text}, ensure_ascii=False)


# Each gives a JSON object of about that many bytes.
SHAPES: dict[str, Callable[[int], str]] = {
    "deep": lambda size: _nested(_listed("{}", size)),
    "many deep lists": lambda size: _nested(_listed("[" * 60 + "]" * 60, size), levels=1),
    "wide": lambda size: json.dumps({f"{n:06}": 0 for n in islice(count(), size // 13)}),
    "numbers": lambda size: _nested(_listed("0", size), levels=1),
    "one huge word": lambda size: _text("a" * size),
    "all-distinct words": lambda size: _text(distinct_words(size)),
    "repetitive text": lambda size: _text("a " * (size // 2)),
    "invisible characters": lambda size: _text("".join(chr(0xE0000 + n % 4096) for n in range(size // 4))),
}


class Call(NamedTuple):
    work: str
    limit: int
    function: str
    arguments: str  # The shape goes in place of the @.
    over_mcp: bool = False
    refused: bool = False


_RATING = '{"gate": "pr_merge", "surface": "shop", "entry": @}'
CALLS = [
    Call("Recording an entry", 512 * KIB, "record_decision", _RATING),
    Call("Recording an entry over MCP", 512 * KIB, "record_gate_decision", _RATING, over_mcp=True),
    Call(
        "Asking for a decision",
        512 * KIB,
        "request_decision",
        '{"task_id": "t", "tool_name": "issue_refund", "subject": "s", "payload": @}',
    ),
    Call("Refusing a duplicate key in a body", 1024 * KIB, "record_decision", '{"entry": @, "entry": 1}', refused=True),
]


def measure(ledger: Ledger, key: str, call: Call, shape: str) -> tuple[float, float]:
    """Milliseconds, with the maintenance that follows, and the peak megabytes of a new Postgres process."""
    with psycopg.connect(ledger.url_of(instance.AGENTS), autocommit=True) as connection:

        def run(shape: str) -> None:
            body = call.arguments.replace("@", shape)
            if call.over_mcp:
                query = "select is_error from gateledger_app.mcp_call(%s, 'gate_decisions', null, %b)"
                message = f'{{"params": {{"name": "{call.function}", "arguments": {body}}}}}'
                refused = value(connection, query, key, message.encode())
            else:
                query = "select status >= 400 from gateledger_app.http_call(%s, %s, %b, '{}', null, false)"
                refused = value(connection, query, key, call.function, body.encode())
            if refused != call.refused:
                raise RuntimeError(f"{call.work} did not end as it should, with {shape[:60]}")

        run("{}")
        ledger.catch_up()  # Otherwise one call would pay for indexing the entries of those before it.
        took = milliseconds(lambda: run(shape)) + milliseconds(ledger.catch_up)
        return took, _peak_megabytes(connection.info.backend_pid)


def _peak_megabytes(pid: int) -> float:
    """Leaving out shared buffers and the program itself."""
    status = {
        name: int(size) for name, size in re.findall(r"(\w+):\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text())
    }
    return (status["VmHWM"] - status["RssShmem"] - status["RssFile"]) * KIB / 1e6


def worst_shapes(bench: Bench) -> Iterator[Figure]:
    ledger = bench.empty()
    value(ledger.owner, "select gateledger.apply_policy(%s)", POLICY)
    key, peaks = new_key(ledger, "{record,request}"), {}
    for call in CALLS:
        size = (call.limit - KIB) // (20 if bench.quick else 1)
        times = {}
        for name, shape in SHAPES.items():
            usual, _ = measure(ledger, key, call, shape(size // 10))
            largest, peaks[f"{call.work.lower()}, {name}"] = measure(ledger, key, call, shape(size))
            times[name] = largest, usual
        slowest = max(times, key=lambda name: times[name])
        steepest = max(times, key=lambda name: times[name][0] / times[name][1])
        against = "a tenth of the size"
        work = f"{call.work} of {size / KIB:.0f} KiB"
        # Linear is ten times. Twice that leaves room for sorting and for noise, and quadratic would be a hundred.
        yield Figure(
            f"{work}, in its steepest shape ({steepest})", *times[steepest], "ms", against, "times the cost", 20
        )
        work = f"{work}, in its slowest shape ({slowest})"
        yield Figure(work, *times[slowest], "ms", against, "times the cost", is_detail=True)
    worst = max(peaks, key=lambda name: peaks[name])
    yield Figure(f"Postgres's memory at the worst ({worst})", peaks[worst], 200, "MB", "the limit", "times the cost", 1)
