"""How long a well-behaved key's requests take while another key does its worst."""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from statistics import quantiles

from bench import hostile
from bench.figures import Figure
from bench.ledgers import Bench
from bench.serving import serve_arguments, server


def _p99(times: list[float]) -> float:
    return quantiles(times, n=100, method="inclusive")[98]


def beside_hostile(bench: Bench) -> Iterator[Figure]:
    ledger, seconds = bench.empty(), 0.2 if bench.quick else 3
    names = list(hostile.ROWS)[: 3 if bench.quick else None]
    sign_in = hostile.prepare(ledger.url)
    with (
        server(*serve_arguments(ledger), "--max-waiting", str(hostile.MAX_WAITING)) as (url, _),
        # Its own process, so that the hostile key's threads do not hold up the clock of the other.
        ProcessPoolExecutor(1, get_context("spawn")) as elsewhere,
    ):
        good = hostile.Target.with_new_key(url, ledger.url)

        def alone(seconds: float, target: hostile.Target = good) -> list[float]:
            deadline = time.monotonic() + seconds
            return hostile.behave(target, sign_in, lambda: time.monotonic() > deadline)

        elsewhere.submit(_p99, [0, 0]).result()  # So that it has started before anything is timed.
        # The pool grows, and each connection compiles our functions, once in its life. That is not what is timed.
        with ThreadPoolExecutor(10) as crowd:
            targets = [hostile.Target.with_new_key(url, ledger.url) for _ in range(10)]
            list(crowd.map(lambda target: alone(seconds, target), targets))
        idle, beside = _p99(alone(3 * seconds)), {}
        for name in names:
            row = elsewhere.submit(hostile.misbehave, name, hostile.Target.with_new_key(url, ledger.url), seconds)
            beside[name] = hostile.behave(good, sign_in, row.done)
            if not row.result() <= hostile.ROWS[name].statuses:
                raise RuntimeError(f"The key that {name} got the statuses {row.result()}.")

    worst = max(beside, key=lambda name: _p99(beside[name]))
    work, against = "A well-behaved key's 99th percentile", "the same on an idle server"
    every = [taken for times in beside.values() for taken in times]
    yield Figure(f"{work}, beside each hostile key in turn", _p99(every), idle, "ms", against, "times the cost", 10)
    work = f"{work}, beside the worst of them, which {worst}"
    yield Figure(work, _p99(beside[worst]), idle, "ms", against, "times the cost", 10)
