"""Timeouts and bounds: a quick refusal that says when to try again, and no harm done."""

from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from support.approvals import review
from support.drills import Agent
from support.servers import ServeProcess, eventually, serving

BLOCKED = "select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"


def refusal(response):
    return response.status_code, response.json()["code"], int(response.headers["Retry-After"]) > 0


@pytest.mark.parametrize("where", ["server", "login"])
def test_a_stuck_statement_is_given_up_and_cancelled(db, key, where):
    if where == "login":
        db.rows(f"alter role gateledger_agents in database {db.connection.info.dbname} set statement_timeout = '1s'")
    flags = ("--statement-timeout", 1 if where == "server" else 600)
    with ServeProcess("--only", "agents", "--database-url", db.agents_url, *flags) as served:
        agent = Agent(served.url, key)
        with db.connect(autocommit=False) as blocker:
            blocker.execute("lock table gateledger_private.gate_decisions in share mode")
            assert refusal(agent.record("stuck")) == (503, "unavailable", True)
            eventually(lambda: not db.rows(BLOCKED))
        eventually(lambda: agent.record("free", idempotency_key="a").is_success)
        # Waiting for a reviewer is no statement, so it may take longer.
        assert agent.poll(agent.open_thread(), wait=2).json()["status"] == "pending_review"
    assert db.rows("select title from gateledger.decisions") == [("free",)]


def test_clients_past_max_waiting_are_refused_and_the_others_served(db, key):
    flags = ("--only", "agents", "--database-url", db.agents_url, "--max-waiting", 5, "--pool-size", 2)
    with ServeProcess(*flags) as served, ThreadPoolExecutor(7) as pool:
        agent = Agent(served.url, key)
        thread = agent.open_thread()
        answers = as_completed([pool.submit(agent.poll, thread, wait=25) for _ in range(7)])
        assert [refusal(next(answers).result()) for _ in range(2)] == [(429, "too_many", True)] * 2
        assert agent.record("while five wait on two connections").status_code == 201
        assert agent.poll(thread).json()["status"] == "pending_review"
        review(db, thread, "approve")
        assert [answer.result().json()["status"] for answer in answers] == ["approved"] * 5
        assert agent.poll(agent.open_thread(), wait=1).status_code == 200


def test_open_threads_are_bounded_for_each_key(db, key, tmp_path):
    (tmp_path / "policy.toml").write_text("max_open_threads = 2\n[tools.refund]\n")
    assert db.cli("policy", "apply", tmp_path / "policy.toml").returncode == 0
    with serving(db) as url:
        agent = Agent(url, key)
        first, _ = agent.open_thread(), agent.open_thread()
        assert refusal(agent.ask()) == (429, "too_many", True)
        assert Agent(url, db.key("other")).ask().status_code == 200
        review(db, first, "approve")
        assert agent.ask().status_code == 200
