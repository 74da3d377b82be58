"""Races on real connections. The loser is always seen waiting for the winner's lock."""

import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from support.approvals import apply_example_policy, call_as, review, revision_event, session_token
from support.servers import eventually

NOT_PENDING, STALE, RETRY = "GL204", "GL203", "40001"
SECONDS_TO_APPROVE = 4  # Enough on a busy machine.


class Thread:
    def __init__(self, db, key):
        apply_example_policy(db)
        self.db, self.key, self.person = db, key, session_token(db)
        self.asked = call_as(db.connection, key, "request_decision", "t", "issue_refund", "s", {"amount": 500})
        self.id = self.asked["thread_id"]

    def act(self, connection, action):
        if action in ("approve", "reject"):
            return call_as(connection, self.person, "review_thread", self.id, "original", action)
        if action == "cancel":
            return call_as(connection, self.key, "cancel_thread", self.id)
        event = revision_event(self.asked, action, {"amount": 400})
        return call_as(connection, self.key, "log_event", "t", *event.values())

    def decision(self):
        return call_as(self.db.connection, self.key, "get_decision", self.id)

    def expire_in(self, seconds):
        self.db.rows(
            "update gateledger_private.review_threads set expires_at = now() + make_interval(secs => %s)", seconds
        )

    def wait_for_deadline(self):
        eventually(lambda: self.db.value("select expires_at < now() from gateledger_private.review_threads"))


@pytest.fixture
def thread(db, key):
    return Thread(db, key)


def start_blocked(db, pool, connection, action):
    future = pool.submit(action)
    eventually(lambda: future.done() or db.value("select pg_blocking_pids(%s)", connection.info.backend_pid))
    assert not future.done()
    return future


@pytest.mark.parametrize(
    ("first", "second", "refusal", "status"),
    [
        ("approve", "reject", NOT_PENDING, "approved"),
        ("reject", "approve", NOT_PENDING, "rejected"),
        ("approve", "approve", NOT_PENDING, "approved"),
        ("approve", "rev-a", NOT_PENDING, "approved"),
        ("rev-a", "approve", STALE, "pending_review"),
        ("rev-a", "rev-b", STALE, "pending_review"),
        ("cancel", "approve", NOT_PENDING, "rejected"),
    ],
)
def test_one_winner(db, thread, first, second, refusal, status):
    with db.connect() as winner, db.connect() as loser, ThreadPoolExecutor() as pool:
        with winner.transaction():
            thread.act(winner, first)
            losing = start_blocked(db, pool, loser, lambda: thread.act(loser, second))
        assert losing.exception().sqlstate == refusal
    decision = thread.decision()
    assert (decision["status"], "approval_token" in decision) == (status, status == "approved")
    assert len(db.search(gate="tool_call")) == (first in ("approve", "reject"))


def test_an_approval_in_time_beats_the_sweep(db, thread):
    with db.connect() as winner, winner.transaction():
        thread.expire_in(SECONDS_TO_APPROVE)
        thread.act(winner, "approve")
        thread.wait_for_deadline()
        assert db.value("select gateledger.run_maintenance()")["expired"] == 0
    assert db.value("select gateledger.run_maintenance()")["expired"] == 0
    assert thread.decision()["status"] == "approved"


@pytest.mark.parametrize(
    "holder", ["select gateledger.run_maintenance()", "select from gateledger_private.review_threads for update"]
)
def test_expiry_beats_an_approval_that_began_before_it(db, thread, holder):
    with db.connect() as winner, db.connect(autocommit=False) as loser, ThreadPoolExecutor() as pool:
        loser.execute("select now()")
        thread.expire_in(0)
        with winner.transaction():
            winner.execute(holder)
            losing = start_blocked(db, pool, loser, lambda: thread.act(loser, "approve"))
        assert losing.exception().sqlstate == NOT_PENDING
    assert thread.decision()["next_action"] == "stop"


def test_one_token_from_twenty_connections(db, key, thread):
    review(db, thread.id, "approve")
    token, together = thread.decision()["approval_token"], threading.Barrier(20)

    def validate(_):
        with db.connect(db.agents_url) as connection:
            together.wait()
            return call_as(connection, key, "validate_approval", "t", token).get("reason", "valid")

    with ThreadPoolExecutor(20) as pool:
        assert sorted(pool.map(validate, range(20))) == ["already_used"] * 19 + ["valid"]


@pytest.mark.parametrize("rolls_back", [True, False])
def test_only_a_committed_spend_counts(db, key, thread, rolls_back):
    review(db, thread.id, "approve")
    call = ("require_approval", "t", thread.decision()["approval_token"], "issue_refund", {"amount": 500})
    with db.connect() as first, db.connect() as second, ThreadPoolExecutor() as pool:
        with first.transaction(force_rollback=rolls_back):
            call_as(first, key, *call)
            following = start_blocked(db, pool, second, lambda: call_as(second, key, *call))
        if rolls_back:
            assert following.result()["valid"]
        else:
            with pytest.raises(psycopg.Error, match="already_used"):
                following.result()


@pytest.mark.parametrize("retry_key", [None, "k"])
def test_a_repeat_at_the_deadline_waits_for_a_slow_approval(db, key, retry_key):
    budget = {"type": "budget", "key": "amount", "within": 600, "value": 600, "action": "reject"}
    db.rows("select gateledger.apply_policy(%s)", {"tools": {"pay": {"rules": [budget]}}})
    call = ("request_decision", "t", "pay", "s", {"amount": 500}, *[None] * 5, SECONDS_TO_APPROVE, retry_key, True)
    reviewer = session_token(db)
    with db.connect() as person, db.connect() as agent, ThreadPoolExecutor() as pool:
        thread_id = call_as(agent, key, *call)["thread_id"]
        with person.transaction():
            call_as(person, reviewer, "review_thread", thread_id, "original", "approve")
            eventually(lambda: db.value("select expires_at < now() from gateledger_private.review_threads"))
            repeating = start_blocked(db, pool, agent, lambda: call_as(agent, key, *call))
        assert (repeating.result()["thread_id"], repeating.result()["status"]) == (thread_id, "approved")


def test_removing_a_webhook_cannot_fail_an_approval(db, thread):
    db.rows("select gateledger.set_webhook('agent', 'https://a.example.com')")
    with db.connect() as admin, db.connect() as person, ThreadPoolExecutor() as pool:
        with admin.transaction():
            admin.execute("select gateledger.remove_webhook('agent')")
            approving = start_blocked(db, pool, person, lambda: thread.act(person, "approve"))
        assert approving.result()["status"] == "approved"


@pytest.mark.parametrize("isolation", ["repeatable read", "serializable"])
@pytest.mark.parametrize("change", ['apply_policy(\'{"tools": {"a": {}}}\')', "void_tokens()", "revoke_key('agent')"])
def test_an_old_snapshot_gives_no_permission(db, key, thread, isolation, change):
    review(db, thread.id, "approve")
    ask = ("request_decision", "u", "issue_refund", "s", {"amount": 1})
    revise = ("log_event", "t", *revision_event(thread.asked, "rev-a", {"amount": 1}).values())
    spend = ("validate_approval", "t", thread.decision()["approval_token"])
    with db.connect(db.agents_url, autocommit=False) as old:
        old.execute(f"set transaction isolation level {isolation}")
        assert call_as(old, key, *ask)["status"] == "allow"
        db.rows("set lock_timeout = '10s'")  # The open transaction must not hold the admin up.
        db.rows(f"select gateledger.{change}")
        for call in (ask, revise, spend):
            with pytest.raises(psycopg.errors.SerializationFailure):
                call_as(old, key, *call)


@pytest.mark.parametrize("isolation", ["read committed", "repeatable read"])
def test_a_slow_commit_at_the_deadline_is_never_told_as_an_expiry(db, key, thread, isolation):
    with db.connect() as person, db.connect(autocommit=False) as agent, ThreadPoolExecutor() as pool:
        thread.expire_in(SECONDS_TO_APPROVE)
        with person.transaction():
            thread.act(person, "approve")
            thread.wait_for_deadline()
            with db.connect() as reader:
                reader.execute("set default_transaction_read_only = on")
                assert call_as(reader, key, "get_decision", thread.id)["status"] == "pending_review"
            agent.execute(f"set transaction isolation level {isolation}")
            polling = start_blocked(db, pool, agent, lambda: call_as(agent, key, "get_decision", thread.id))
        if isolation == "read committed":
            assert polling.result()["status"] == "approved"
        else:
            assert polling.exception().sqlstate == RETRY


@pytest.mark.parametrize("isolation", ["read committed", "repeatable read"])
@pytest.mark.parametrize(("earlier", "approvers"), [([], ["bob", "cy"]), (["ann"], ["ann", "bob"])])
def test_two_votes_at_once_give_one_approval_and_one_token(db, thread, isolation, earlier, approvers):
    db.rows("select gateledger.apply_policy(%s)", {"tools": {"issue_refund": {"approvals": 2}}})
    sessions = {name: session_token(db, name) for name in ("ann", "bob", "cy")}

    def vote(connection, name):
        return call_as(connection, sessions[name], "review_thread", thread.id, "original", "approve")

    for name in earlier:
        vote(db.connection, name)
    with db.connect() as first, db.connect() as second, ThreadPoolExecutor() as pool:
        second.execute(f"set default_transaction_isolation = '{isolation}'")
        with first.transaction():
            vote(first, "bob")
            racing = start_blocked(db, pool, second, lambda: vote(second, "cy"))
        if isolation == "repeatable read":
            assert racing.exception().sqlstate == RETRY
            racing = pool.submit(vote, second, "cy")
        assert racing.exception().sqlstate == NOT_PENDING if earlier else racing.result()["status"] == "approved"

    assert db.value("select count(*) from gateledger_private.reviews where token_epoch is not null") == 1
    assert db.value("select jsonb_agg(payload -> 'approvers') from gateledger.decisions") == [approvers]


@pytest.mark.parametrize("spends_first", [True, False])
def test_a_spend_and_a_withdrawal_have_one_winner(db, key, thread, spends_first):
    review(db, thread.id, "approve")
    spend = (key, "require_approval", "t", thread.decision()["approval_token"], "issue_refund", {"amount": 500})
    withdraw = (thread.person, "withdraw_approval", thread.id)
    first, second = (spend, withdraw) if spends_first else (withdraw, spend)
    with db.connect() as winner, db.connect() as loser, ThreadPoolExecutor() as pool:
        with winner.transaction():
            call_as(winner, *first)
            losing = start_blocked(db, pool, loser, lambda: call_as(loser, *second))
        with pytest.raises(psycopg.Error, match="already used" if spends_first else "withdrawn"):
            losing.result()


@pytest.mark.parametrize("rejected", [False, True])
def test_two_repeats_at_once_open_one_thread_and_hear_one_rejection(db, key, thread, rejected):
    task = "t" if rejected else "new"
    if rejected:
        review(db, thread.id, "reject")
    repeat = ("request_decision", task, "issue_refund", "s", {"amount": 500}, *[None] * 7, True)
    with db.connect() as first, db.connect() as second, ThreadPoolExecutor() as pool:
        with first.transaction():
            heard = call_as(first, key, *repeat)
            following = start_blocked(db, pool, second, lambda: call_as(second, key, *repeat))
        assert heard["status"] == ("rejected" if rejected else "pending_review")
        assert following.result()["status"] == "pending_review"
        assert (following.result()["thread_id"] == heard["thread_id"]) != rejected


@pytest.mark.parametrize("by_rejection", [False, True])
def test_an_old_snapshot_has_no_use_of_an_ended_standing_approval(db, key, thread, by_rejection):
    twin = Thread(db, key)
    db.rows("select gateledger.apply_policy(%s)", {"tools": {"issue_refund": {"standing_for": 600}}})
    call_as(db.connection, thread.person, "review_thread", thread.id, "original", "approve", None, None, 600)
    ask = ("request_decision", "u", "issue_refund", "s", {"amount": 500})
    with db.connect(db.agents_url, autocommit=False) as old:
        old.execute("set transaction isolation level repeatable read")
        assert call_as(old, key, *ask)["status"] == "allow"
        if by_rejection:
            twin.act(db.connection, "reject")
        else:
            call_as(db.connection, thread.person, "withdraw_approval", thread.id)
        with pytest.raises(psycopg.errors.SerializationFailure):
            call_as(old, key, *ask)


def test_revoking_a_key_does_not_wait_for_its_holder(db, thread):
    with db.connect() as holder, holder.transaction():
        thread.act(holder, "rev-a")
        db.rows("set lock_timeout = '10s'")
        db.rows("select gateledger.revoke_key('agent')")
    db.rows("select gateledger.run_maintenance()")
    assert db.value("select state from gateledger_private.review_threads") == "cancelled"


@pytest.mark.parametrize("ending", ["reject", "withdraw"])
def test_a_like_that_two_people_race_for_is_given_once_and_stays_ended(db, key, ending):
    db.rows("select gateledger.apply_policy(%s)", {"tools": {"*": {"standing_for": 600, "standing_scope": "project"}}})
    ann, bob = session_token(db, "ann"), session_token(db, "bob")
    call = {"command": "go test", "host_cwd": "/p", "host_root": "/p"}
    ask = (key, "request_decision", "t", "Bash", "s", call)
    granted, twin = (call_as(db.connection, *ask[:-1], call | {"command": f"go test {n}"})["thread_id"] for n in "ab")
    grant = ("review_thread", granted, "original", "approve", None, None, 600, "project")
    with db.connect() as first, db.connect() as second, ThreadPoolExecutor() as pool:
        with first.transaction():
            call_as(first, ann, *grant)
            if ending == "reject":  # It cannot see the approval, which commits after it.
                call_as(db.connection, bob, "review_thread", twin, "original", "reject")
            again = start_blocked(db, pool, second, lambda: call_as(second, bob, *grant))
        assert again.exception().sqlstate == NOT_PENDING
        if ending == "withdraw":
            assert call_as(db.connection, *ask)["status"] == "allow"
            with first.transaction():
                call_as(first, ann, "withdraw_approval", granted)
                again = start_blocked(db, pool, second, lambda: call_as(second, bob, "withdraw_approval", granted))
            assert again.result()["approval"] == "withdrawn"
    assert call_as(db.connection, *ask)["status"] == "pending_review"
    assert len(db.search(gate="tool_call")) == 2
