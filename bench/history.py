"""A made-up history of requests and reviews, and what pages and searches cost as it grows tenfold."""

import json
from collections.abc import Callable, Iterator
from functools import partial

import click
from psycopg.conninfo import make_conninfo

from bench.archive import entries
from bench.figures import Figure, in_rounds, in_turn
from bench.ledgers import Bench, Ledger, value
from gateledger.embedded import instance

# Every sixth request has a thread. The newest tenth of the threads are open, and the rest were approved or rejected.
_LOAD = """
create temporary table made_up as
select n, 'THR-' || upper(left(md5(n::text), 16)) as thread_id, 'key:' || n % 100 as principal,
  'task-' || n / 1000 as task_id, 'tool_' || n % 7 as tool_name,
  format('Change %s in module %s', left(md5(n::text), 6), n % 500) as subject,
  (array['low', 'medium', 'high', 'critical'])[1 + n / 6 % 4] as risk_level,
  case when n > 0.9 * total then 'pending_review' when n % 5 = 0 then 'rejected' else 'approved' end as state,
  now() - (total - n) * interval '1 second' as at
from current_setting('bench.requests') setting, cast(setting as integer) total, generate_series(1, total) n;

insert into gateledger_private.approval_requests (
  id, principal, requested_by, task_id, thread_id, revision_id, is_revision, tool_name, subject, payload, risk_level,
  status, reason, created_at, call_digest
) overriding system value
select n, principal, principal, task_id, case when n % 6 = 0 then thread_id end, 'original', false, tool_name, subject,
  jsonb_build_object('path', '/srv/app/' || n), risk_level,
  case when n % 6 = 0 then 'pending_review' else 'allow' end, 'A made-up reason.', at,
  case when n % 6 = 0 then md5(n::text) end
from made_up;
select setval('gateledger_private.approval_requests_id_seq', max(n)) from made_up;
delete from made_up where n % 6 <> 0;

insert into gateledger_private.review_threads (
  id, principal, task_id, request_id, state, opened_at, changed_at, expires_at, call_digest, risk_level, heard, approval
)
select thread_id, principal, task_id, n, state, at, at, at + interval '2 days', md5(n::text), risk_level, true,
  case state when 'approved' then 'spent' end
from made_up;
delete from made_up where state = 'pending_review';

insert into gateledger_private.reviews (request_id, action, reviewer, token_epoch, token_expires_at, created_at)
select n, 'approve', 'reviewer', 'made up', at, at from made_up where state = 'approved'
union all
select n, 'reject', 'reviewer', null, null, at from made_up where state = 'rejected';

insert into gateledger_private.token_uses (principal, task_id, review_id, tool_name, created_at)
select principal, task_id, v.id, tool_name, at
from made_up join gateledger_private.reviews v on v.request_id = n and v.action = 'approve';

insert into gateledger_private.task_events (principal, task_id, source, event_type, payload, created_at)
select principal, task_id, 'agent', 'tool.succeeded', jsonb_build_object('thread_id', thread_id), at
from made_up where state = 'approved';
"""
_VERDICTS = """
insert into gateledger_private.gate_decisions (
  gate, surface, decided_at, decision, title, payload, principal, recorded_by, recorded_via
)
select 'tool_call', tool_name, at::date, state, subject,
  jsonb_build_object('thread', thread_id, 'tool', tool_name, 'subject', subject, 'decision', state, 'decided_at', at),
  'person:reviewer', 'reviewer', 'sql'
from made_up order by n
"""
_PAGES = {
    "The inbox": "select gateledger_app.reviews_page(%(session)s, '{}')",
    "The closed list": f"select gateledger_app.reviews_page(%(session)s, '{json.dumps({'closed': 'true'})}')",
    "A thread's page": "select gateledger_app.review_page(%(session)s, %(thread)s, '{}', null, '{}')",
}
_SEARCHES = {"The latest ratings": {}, "A search of ratings for a word that every review has": {"query": "module"}}


def history(bench: Bench, threads: int) -> Ledger:
    """A database with so many threads, and six times as many requests. Only its ledger goes through the triggers."""
    click.echo(f"Loading {threads:,} threads.", err=True)
    ledger = bench.empty(threads)
    superuser = bench.connect(make_conninfo(bench.server_url, dbname=ledger.owner.info.dbname))
    value(superuser, "select set_config('bench.requests', %s, false)", str(6 * threads))
    superuser.execute("set session_replication_role = replica")
    superuser.execute(_LOAD)
    superuser.execute("reset session_replication_role")
    superuser.execute(_VERDICTS)
    superuser.execute("truncate gateledger_private.seal_queue")
    ledger.catch_up()
    superuser.execute("vacuum analyze")
    return ledger


def pages(bench: Bench) -> Iterator[Figure]:
    threads = 5000 if bench.quick else 100_000
    ledgers = [_with_ratings(history(bench, size)) for size in (threads, threads // 10)]

    def compared(work: str, query: str, sides: list[Callable[[str], object]]) -> Figure:
        pairs = in_rounds(*in_turn([query] * (10 if bench.quick else 100), *sides))
        return Figure.of_pairs(
            f"{work}, at {threads:,} threads", pairs, "ms", "a tenth of the history", "times the cost", 2
        )

    reviewers = [_reader(bench, ledger) for ledger in ledgers]
    for work, query in _PAGES.items():
        yield compared(work, query, reviewers)
    for work, filters in _SEARCHES.items():
        search = f"select gateledger.search_decisions('{json.dumps(filters)}')"
        yield compared(work, search, [ledger.agent.execute for ledger in ledgers])


def _with_ratings(ledger: Ledger) -> Ledger:
    for gate, surface, entry in entries(100):
        value(ledger.agent, "select gateledger.record_decision(%s, %s, %s)", gate, surface, json.dumps(entry))
    ledger.catch_up()
    return ledger


def _reader(bench: Bench, ledger: Ledger) -> Callable[[str], object]:
    """Reads a page's data as a signed-in person."""
    value(ledger.owner, "select gateledger.add_person('reviewer')")
    given = {
        "session": value(ledger.owner, "select gateledger_private.open_sign_in(id) from gateledger_private.people"),
        "thread": value(ledger.owner, "select (gateledger_private.open_threads(null, null, 1, true))[1]"),
    }
    return partial(bench.connect(ledger.url_of(instance.PEOPLE)).execute, params=given)
