"""What keep_days saves, and what it costs the agents that ask while it runs."""

import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

from bench.figures import Figure, milliseconds
from bench.ledgers import Bench, Ledger, value

_POLICY = {"keep_days": 30, "tools": {"write": {"default": "allow"}}}
# Written in bulk, around the triggers. The seals have the right size and prove nothing.
_CALLS = """
set session_replication_role = replica;
with calls as (
  insert into gateledger_private.approval_requests (
    principal, requested_by, task_id, is_revision, tool_name, subject, payload, status, reason, created_at
  )
  select 'key:1', 'agent', md5((n / 20)::text), false, 'write', 'Write src/file_' || n,
    jsonb_build_object('path', 'src/file_' || n, 'content', repeat(md5(n::text), {bytes} / 32)), 'allow',
    'No rule matched, and the tool''s default is allow.', now() - interval '40 days'
  from generate_series(1, {size}) n returning id
)
insert into gateledger_private.seals (leaf_index, kind, row_id, leaf_hash)
select h.size + row_number() over () - 1, 'request', c.id, sha256(c.id::text::bytea)
from calls c, gateledger_private.seal_head h;
update gateledger_private.seal_head
set size = size + {size}, peaks = array_fill(sha256(''), array[bit_count((size + {size})::bit(64))::integer]);
reset session_replication_role;
"""
_A_WEEK_ON = """
alter table gateledger_private.policy_versions disable trigger policy_versions_append_only;
update gateledger_private.policy_versions set applied_at = applied_at - interval '8 days';
"""
_BYTES = """
select sum(pg_total_relation_size(oid))::bigint from pg_class
where relnamespace = 'gateledger_private'::regnamespace and relkind = 'r'
"""
_ASK = """select gateledger.request_decision('now', 'write', 'Write a file', '{"path": "src/a", "content": "a"}')"""


def erasing(bench: Bench) -> Iterator[Figure]:
    yield _growth(bench, 500 if bench.quick else 5000)
    yield from _latency(bench, 20_000 if bench.quick else 1_000_000)


def _gate(bench: Bench) -> tuple[Ledger, Callable[[str], object]]:
    """A gate whose keep_days has yet to start, and a way to run SQL there as the superuser."""
    ledger = bench.empty()
    value(ledger.owner, "select gateledger.apply_policy(%s)", json.dumps(_POLICY))
    ledger.catch_up()
    superuser = bench.connect(ledger.url_of(bench.connect(bench.server_url).info.user))
    return ledger, lambda statements: superuser.execute(statements.encode())


def _erase_all(ledger: Ledger, size: int) -> int:
    ledger.owner.execute("update gateledger_private.erasing_passes set rests_until = '-infinity'")
    erased = 0
    while erased < size:
        erased += value(ledger.owner, "select gateledger.run_maintenance() -> 'erased'")
    return erased


def _growth(bench: Bench, size: int) -> Figure:
    """Rounds of calls, each with a vacuum. The first two fill the space that later ones reuse, and do not count."""
    grown = []
    for erases in (True, False):
        ledger, run = _gate(bench)
        if erases:
            run(_A_WEEK_ON)
        sizes = []
        for _ in range(8):
            run(_CALLS.format(size=size, bytes=1500))
            sizes.append(value(ledger.owner, _BYTES))
            if erases:
                _erase_all(ledger, size)
            run("vacuum")
        grown.append((sizes[-1] - sizes[2]) / (5 * size))
    work = "Growth for each call with 1.5 KB of contents, under keep_days"
    return Figure(work, grown[0], grown[1], "bytes", "keeping everything", "times the cost")


def _latency(bench: Bench, size: int) -> Iterator[Figure]:
    ledger, run = _gate(bench)
    run(_CALLS.format(size=size, bytes=64))
    run("vacuum analyze")

    def ask() -> float:
        time.sleep(0.005)
        return milliseconds(lambda: ledger.agent.execute(_ASK))

    quiet, busy = [ask() for _ in range(500)], []
    run(_A_WEEK_ON)
    started = time.monotonic()
    with ThreadPoolExecutor(1) as pool:
        erased = pool.submit(_erase_all, ledger, size)
        while not erased.done():
            busy.append(ask())
    work = f"An allowed call while {erased.result():,} rows are erased in {time.monotonic() - started:.0f} s"
    yield Figure(f"{work}, median", median(busy), median(quiet), "ms", "an idle gate", "times the cost")
    slowest = [quantiles(times, n=100)[-1] for times in (busy, quiet)]
    yield Figure("The same, 99th percentile", slowest[0], slowest[1], "ms", "an idle gate", "times the cost")
