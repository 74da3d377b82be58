"""Budgets where several connections meet."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import httpx
import psycopg
import pytest

from support.approvals import review
from support.servers import eventually, serving

BUDGET = {"type": "budget", "key": "amount", "per": ["order"], "within": 3600, "value": 100, "action": "review"}
LEVELS = ["read committed", "repeatable read", "serializable"]


def apply(connection, *rules):
    tools = {"pay": {"default": "allow", "rules": list(rules)}, "other": {"default": "allow"}}
    connection.execute("select gateledger.apply_policy(%s)", [psycopg.types.json.Jsonb({"tools": tools})])


def pay(connection, amount, order=1, tool="pay"):
    query = "select gateledger.request_decision('t', %s, 's', jsonb_build_object('amount', %s::int, 'order', %s::int))"
    return connection.execute(query, [tool, amount, order]).fetchone()[0]


def wait_for_a_blocked_connection(db):
    query = "select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"
    eventually(lambda: db.value(query))


def at_once(count, action):
    start = Barrier(count)
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(lambda n: action(n, start), range(count)))


@pytest.mark.slow
def test_fifty_connections_on_two_servers_get_exactly_fourteen(db, key):
    apply(db.connection, BUDGET, BUDGET | {"per": [], "per_caller": True, "value": 1000})
    body = {"tool_name": "pay", "subject": "s", "payload": {"amount": 7, "order": 1}}
    with serving(db) as one, serving(db) as other, httpx.Client(headers={"X-API-Key": key}, timeout=60) as client:

        def ask(n, start):
            start.wait()
            return client.post(f"{(one, other)[n % 2]}/api/agent/tasks/t{n}/requests", json=body).json()["status"]

        statuses = at_once(50, ask)
    assert (statuses.count("allow"), statuses.count("pending_review")) == (14, 36)


def test_a_race_at_every_isolation_level_is_exact(db):
    apply(db.connection, BUDGET)

    def ask(n, start):
        with db.connect(db.agents_url) as connection:
            connection.execute(f"set default_transaction_isolation = '{LEVELS[n % 3]}'")
            start.wait()
            while True:
                try:
                    return pay(connection, 7)["status"]
                except psycopg.errors.SerializationFailure:
                    continue

    assert at_once(21, ask).count("allow") == 14


@pytest.mark.parametrize(("ending", "status"), [("commit", "pending_review"), ("rollback", "allow")])
def test_a_call_waits_only_for_its_own_budget(db, ending, status):
    apply(db.connection, BUDGET)
    with ThreadPoolExecutor() as pool, db.connect() as second, db.connect(autocommit=False) as first:
        pay(first, 60)
        second.execute("set lock_timeout = '20s'")
        assert pay(second, 60, order=2)["status"] == "allow"
        waiting = pool.submit(pay, second, 60)
        wait_for_a_blocked_connection(db)
        getattr(first, ending)()
        assert waiting.result()["status"] == status


@pytest.mark.parametrize("level", LEVELS[1:])
def test_an_old_snapshot_gets_a_serialization_failure(db, level):
    apply(db.connection, BUDGET)
    with db.connect() as old:
        old.execute(f"begin isolation level {level}; select 1")
        pay(db.connection, 60)
        with pytest.raises(psycopg.errors.SerializationFailure):
            pay(old, 60)
        old.execute(f"rollback; begin isolation level {level}")
        with pytest.raises(psycopg.Error, match="A new budget must count every earlier call"):
            apply(old, BUDGET | {"within": 60})
        old.execute("rollback")


def test_a_new_budget_counts_a_call_that_is_under_way(db):
    apply(db.connection)
    with ThreadPoolExecutor() as pool, db.connect() as admin, db.connect(autocommit=False) as service:
        pay(service, 60)
        applying = pool.submit(apply, admin, BUDGET)
        wait_for_a_blocked_connection(db)
        assert pay(db.connection, 60, tool="other")["status"] == "allow"
        service.commit()
        applying.result()
    assert pay(db.connection, 60)["status"] == "pending_review"


def test_a_snapshot_that_waited_for_a_new_budget_cannot_miss_it(db):
    apply(db.connection)
    with ThreadPoolExecutor() as pool, db.connect() as service, db.connect(autocommit=False) as admin:
        # The moment in an apply when it holds the tool, and has changed nothing yet.
        admin.execute("select pg_advisory_xact_lock(gateledger_private.lock_of_tool('pay'))")
        service.execute("set default_transaction_isolation = 'repeatable read'")
        waiting = pool.submit(pay, service, 500)
        wait_for_a_blocked_connection(db)
        apply(admin, BUDGET)
        admin.commit()
        with pytest.raises(psycopg.errors.SerializationFailure):
            waiting.result()


def test_two_approvals_at_once_cannot_both_pass_a_rejecting_budget(db):
    apply(db.connection, BUDGET | {"action": "reject"}, BUDGET | {"value": 0})
    threads = [pay(db.connection, 60)["thread_id"] for _ in range(2)]
    review(db, threads[0], "comment", "Signing in first.")

    def approve(n, start):
        start.wait()
        try:
            return review(db, threads[n], "approve")["status"]
        except psycopg.Error as error:
            return error.sqlstate

    assert sorted(at_once(2, approve)) == ["GL205", "approved"]


def test_a_total_reads_a_few_pages_however_many_calls_it_holds(db):
    db.rows(
        "insert into gateledger_private.budget_entries"
        " select id, now() + n * interval '1 s', n, id, 1, n from generate_series(1, 30000) n,"
        " cast(repeat('0', 32) as uuid) id"
    )
    query = "select gateledger_private.tally_total(repeat('0', 32)::uuid, clock_timestamp() - interval '1 min')"
    assert db.value(query) == 30000
    assert db.value(f"explain (analyze, buffers, format json) {query}")[0]["Plan"]["Shared Hit Blocks"] < 30


def test_a_tool_is_answered_while_its_new_budget_counts_the_past(db):
    apply(db.connection, BUDGET)
    pay(db.connection, 30)
    approved = pay(db.connection, 80)["thread_id"]
    review(db, approved, "approve")
    token = db.value("select gateledger.get_decision(thread_id => %s) ->> 'approval_token'", approved)
    apply(db.connection)
    with ThreadPoolExecutor() as pool, db.connect() as admin, db.connect(autocommit=False) as slow:
        # The count starts by clearing these rows, so this stands for a long history.
        slow.execute("select from gateledger_private.budget_entries for update")
        applying = pool.submit(apply, admin, BUDGET | {"value": 150})
        wait_for_a_blocked_connection(db)
        db.rows("set lock_timeout = '20s'")
        assert pay(db.connection, 30)["status"] == "allow"
        assert db.value("select gateledger.validate_approval('t', %s)", token)["valid"]
        slow.rollback()
        applying.result()
    assert [pay(db.connection, amount)["status"] for amount in (11, 10)] == ["pending_review", "allow"]


def test_a_tool_is_answered_while_its_new_budget_waits_for_a_long_transaction(db):
    apply(db.connection)
    with ThreadPoolExecutor() as pool, db.connect() as admin, db.connect(autocommit=False) as service:
        pay(service, 60)
        applying = pool.submit(apply, admin, BUDGET)
        wait_for_a_blocked_connection(db)
        assert pay(db.connection, 30)["status"] == "allow"
        service.commit()
        applying.result()
    assert [pay(db.connection, amount)["status"] for amount in (11, 10)] == ["pending_review", "allow"]


@pytest.mark.parametrize("counted", [0, 300])
@pytest.mark.parametrize("orders", [1, 1000])
def test_a_simulation_reads_a_few_entries_for_each_call_after_a_vacuum(db, counted, orders):
    calls = (
        "select count(gateledger.request_decision('t', 'pay', 's',"
        " jsonb_build_object('amount', 0, 'order', mod(n, %s)))) from generate_series(1, %s) n"
    )
    apply(db.connection, BUDGET)
    db.rows(calls, 1, counted)
    apply(db.connection)
    db.rows(calls, orders, 600 - counted)
    db.rows("vacuum analyze gateledger_private.budget_entries")
    rows_read = (
        "select seq_tup_read + idx_tup_fetch from pg_stat_xact_user_tables"
        " where relid = 'gateledger_private.budget_entries'::regclass"
    )
    with db.connection.transaction():
        before = db.value(rows_read)
        draft = {"tools": {"pay": {"default": "allow", "rules": [BUDGET]}}}
        assert db.value("select gateledger.simulate_policy(%s)", draft)["requests"] == 600
        assert db.value(rows_read) - before < 10 * 600
