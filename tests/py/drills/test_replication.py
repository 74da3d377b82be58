"""Postgres's own streaming replication: reads on a standby, and a failover."""

import pytest

from support.browser import Person, session
from support.database import gateledger
from support.drills import DECISIONS, Agent, Writers, empty_cluster, kill_postgres, opened, own_cluster
from support.servers import McpClient, ServeProcess, eventually, serving


@pytest.fixture
def loose_pair():
    """A primary, and its asynchronous standby."""
    with own_cluster() as primary, empty_cluster() as standby:
        standby.make_home()
        copy = ("-d", primary.url(), "-D", standby.pgdata, "--write-recovery-conf", "--checkpoint=fast", "--no-sync")
        done = standby.account.run(primary.bin / "pg_basebackup", *copy)
        assert done.returncode == 0, done.stdout
        standby.start()
        yield primary, standby


@pytest.fixture
def pair(loose_pair):
    """A primary, and its synchronous standby."""
    with opened(loose_pair[0]) as db:
        db.rows("alter system set synchronous_standby_names = '*'")
        db.rows("select pg_reload_conf()")
        eventually(lambda: db.rows("select sync_state from pg_stat_replication") == [("sync",)])
    return loose_pair


def serve(db, *more):
    return ServeProcess("--database-url", db.agents_url, "--people-database-url", db.people_url, *more)


@pytest.mark.slow
def test_a_standby_serves_reads_and_takes_over_without_loss(pair):
    primary, standby = pair
    with opened(primary) as old, opened(standby) as new, serve(old) as first, serve(new) as second:
        key, signed_in = old.key(), session(old, "visitor")
        at_primary, at_standby = Agent(first.url, key), Agent(second.url, key)
        spent, unspent = at_primary.token(old), at_primary.token(old)
        thread = at_primary.open_thread()
        at_primary.record("replicated").raise_for_status()
        old.rows("select gateledger.checkpoint()")

        eventually(lambda: new.rows("select 1 from gateledger.sealed_log where leaf like '%replicated%'"))
        assert at_standby.get(DECISIONS, query="replicated").json()["gate_decisions"][0]["title"] == "replicated"
        assert at_standby.get("/health").json()["standby"] is True
        for refusal in (at_standby.record("no"), at_standby.ask(), at_standby.poll(thread, wait=5)):
            assert (refusal.status_code, refusal.json()["code"]) == (503, "read_only")
        assert at_standby.spend(unspent) == "read_only"
        mcp = McpClient(second.url, key)
        assert not mcp.call("search_gate_decisions", query="replicated").is_error
        refusal = mcp.call("record_gate_decision", gate="pr", surface="shop", entry={})
        assert (refusal.is_error, "standby" in refusal.content[0].text) == (True, True)
        with Person(second.url, signed_in) as person:
            assert "replicated" in person.get("/gate_decisions").text
            for refusal in (
                person.submit("/gate_decisions/1/feedbacks", verdict="right"),
                person.submit(f"/reviews/{thread}", action="approve", revision_id="original"),
            ):
                assert (refusal.status_code, "standby" in refusal.text) == (503, True)
        assert "replicated" in gateledger("export", "--database-url", new.owner_url).stdout
        assert new.cli("verify").returncode == 0
        assert "on the primary" in new.cli("checkpoint").stderr

        # The clients know both servers, as a load balancer would.
        with Writers(key, first.url, second.url) as writers:
            writers.progress()
            saved = old.value("select gateledger.checkpoint()")
            assert at_primary.spend(spent) == "valid"
            kill_postgres(primary)
            assert new.value("select pg_promote()")
            writers.progress()

        assert (at_standby.spend(spent), at_standby.spend(unspent)) == ("already_used", "valid")
        assert at_standby.poll(thread).json()["status"] == "pending_review"
        # The server that was started on a standby now does the maintenance.
        eventually(lambda: new.value("select gateledger_app.sealing_backlog()")["waiting"] == 0)
        writers.assert_all_kept_once(new)
        assert new.rows("select * from gateledger.verify(%s)", saved) == []
    assert "Traceback" not in first.output + second.output


@pytest.mark.slow
def test_nothing_is_acknowledged_while_the_synchronous_standby_is_away(pair):
    primary, standby = pair
    with opened(primary) as db, serve(db, "--only", "agents", "--statement-timeout", 1) as served:
        agent = Agent(served.url, db.key())
        standby.stop()
        # The first attempt's wait is cancelled, which leaves it committed on the primary alone.
        attempts = (lambda: agent.record("once", idempotency_key="a"), lambda: agent.ask(idempotency_key="a"))
        assert [attempt().status_code for attempt in attempts for _ in range(2)] == [503] * 4
        standby.start()
        for attempt in attempts:
            eventually(lambda attempt=attempt: attempt().is_success)
        assert db.value("select count(*) from gateledger.decisions") == 1


@pytest.mark.slow
def test_a_token_whose_use_an_asynchronous_standby_missed_is_not_spent_again(loose_pair):
    primary, standby = loose_pair
    with opened(primary) as old, opened(standby) as new, serving(old) as first, serving(new) as second:
        key = old.key()
        at_primary, at_standby = Agent(first, key), Agent(second, key)
        token = at_primary.token(old)
        eventually(lambda: new.rows("select 1 from gateledger.reviews"))
        assert new.value("select pg_promote()")
        assert (at_primary.spend(token), at_standby.spend(token)) == ("valid", "voided")

        later = at_standby.token(new, "later")
        new.rows("checkpoint")
        assert (at_standby.spend(token), at_standby.spend(later, "later")) == ("voided", "valid")
