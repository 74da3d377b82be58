"""No sequence of calls lets an agent run what nobody permitted, or use an approval twice."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import count

import psycopg
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import Bundle, RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from support.approvals import call_as, revision_event, session_token

AMOUNTS = st.sampled_from([500, 300, 2000, 2000, 50, 9000])
PEOPLE = st.sampled_from(["ann", "bob", "gus"])
FINANCE = {"ann", "bob"}
ABOVE = {"type": "upper_limit", "key": "amount"}
RULES = [
    ABOVE | {"value": 100, "action": "review"},
    ABOVE | {"value": 1000, "action": "review", "reviewers": "finance", "approvals": 2},
    ABOVE | {"value": 5000, "action": "reject"},
]
RARELY = st.sampled_from([False, False, False, True])


@dataclass
class Model:
    """A request, as the contract says that it stands."""

    key: str
    decision: dict
    amount: int
    status: str
    revisions: list = field(default_factory=lambda: ["original"])
    votes: set = field(default_factory=set)
    spent: bool = False
    withdrawn: bool = False
    heard: bool = False
    token: str = "none yet"

    @property
    def is_open(self):
        return self.status in ("pending_review", "changes_requested")

    @property
    def is_usable(self):
        return self.status == "approved" and not (self.spent or self.withdrawn)

    @property
    def is_rejoinable(self):
        return self.is_open or self.is_usable or (self.status == "rejected" and not self.heard)

    def may_answer(self, person):
        return self.amount <= 1000 or person in FINANCE


def by_policy(amount):
    return "allow" if amount <= 100 else "pending_review" if amount <= 5000 else "reject"


@pytest.mark.slow
def test_the_gate_follows_its_model(db):
    db.rows("select gateledger.apply_policy(%s)", {"tools": {"issue_refund": {"default": "allow", "rules": RULES}}})
    keys, seen, runs = [db.key("one"), db.key("two")], Counter(), count()
    sessions = {name: session_token(db, name) for name in ("ann", "bob", "gus")}
    for name in FINANCE:
        db.rows("select gateledger.add_group_member('finance', %s)", name)

    def call(credential, *arguments):
        """The result, or None for a refusal from the catalogue."""
        try:
            return call_as(db.connection, credential, *arguments)
        except psycopg.Error as error:
            assert error.sqlstate.startswith("GL")
            return None

    class Gate(RuleBasedStateMachine):
        threads = Bundle("threads")

        def __init__(self):
            super().__init__()
            self.models, self.run = [], next(runs)

        def caller(self, thread, as_other):
            return keys[1 - keys.index(thread.key)] if as_other else thread.key

        @rule(target=threads, key=st.sampled_from([0, 1]), task=st.sampled_from(["t", "t.1"]), amount=AMOUNTS)
        def request(self, key, task, amount):
            task = f"{self.run}{task}"
            decision = call(keys[key], "request_decision", task, "issue_refund", "s", {"amount": amount})
            assert decision["status"] == by_policy(amount)
            self.models.append(Model(keys[key], decision, amount, decision["status"]))
            return self.models[-1]

        @rule(
            thread=threads,
            action=st.sampled_from(["approve", "approve", "reject", "request_changes", "comment"]),
            person=PEOPLE,
            old=RARELY,
            as_agent=RARELY,
        )
        def review(self, thread, action, person, old, as_agent):
            saw, credential = thread.revisions[0 if old else -1], thread.key if as_agent else sessions[person]
            done = call(credential, "review_thread", thread.decision["thread_id"], saw, action, "m")
            sent_back = action in ("approve", "request_changes") and thread.status == "changes_requested"
            entitled = not as_agent and (action == "comment" or thread.may_answer(person))
            assert bool(done) == (thread.is_open and saw == thread.revisions[-1] and entitled and not sent_back)
            if done and action == "approve":
                thread.votes.add(person)
                if thread.amount <= 1000 or thread.votes == FINANCE:
                    thread.status = "approved"
                    seen[f"approved by {len(thread.votes)}"] += 1
            elif done and action != "comment":
                thread.status = "rejected" if action == "reject" else "changes_requested"

        @rule(thread=threads, person=PEOPLE)
        def withdraw(self, thread, person):
            done = call(sessions[person], "withdraw_approval", thread.decision["thread_id"])
            assert bool(done) == (thread.status == "approved" and not thread.spent and thread.may_answer(person))
            if done:
                thread.withdrawn = True
                self.spend(thread)

        @rule(target=threads, thread=threads)
        def rejoin(self, thread):
            key, task, amount = thread.key, thread.decision["task_id"], thread.amount
            twins = {
                twin.decision["thread_id"]: twin
                for twin in self.models
                if (twin.key, twin.decision["task_id"], twin.amount) == (key, task, amount) and twin.is_rejoinable
            }
            decision = call(key, "request_decision", task, "issue_refund", "s", {"amount": amount}, *[None] * 7, True)
            assert decision["rejoined"] == bool(twins)
            if not twins:
                assert decision["status"] == by_policy(amount)
                self.models.append(Model(key, decision, amount, decision["status"]))
                return self.models[-1]
            found = twins[decision["thread_id"]]
            assert decision["status"] == found.status
            seen[f"rejoined {found.status}"] += 1
            if found.status in ("rejected", "changes_requested"):
                found.status, found.heard = "rejected", True
            return found

        @rule(
            thread=threads,
            amount=AMOUNTS,
            name=st.sampled_from("abc"),
            base=st.sampled_from([None, 0, -1]),
            as_other=RARELY,
        )
        def revise(self, thread, amount, name, base, as_other):
            base = None if base is None else thread.revisions[base]
            event = revision_event(thread.decision, name, {"amount": amount}, base)
            done = call(self.caller(thread, as_other), "log_event", thread.decision["task_id"], *event.values())
            fresh = (
                base == thread.revisions[-1]
                if base
                else len(thread.revisions) == 1 or thread.status == "changes_requested"
            )
            assert bool(done) == (thread.is_open and fresh and name not in thread.revisions and not as_other)
            if done:
                thread.revisions.append(name)
                thread.amount, thread.status, thread.votes = amount, by_policy(amount), set()
                seen["revised"] += 1

        @rule(thread=threads, by_deadline=st.booleans())
        def end(self, thread, by_deadline):
            if by_deadline:
                db.rows(
                    "update gateledger_private.review_threads set expires_at = now() where id = %s",
                    thread.decision["thread_id"],
                )
            else:
                call(thread.key, "cancel_thread", thread.decision["thread_id"])
            if thread.is_open:
                thread.status, thread.heard = "rejected", True

        @rule(thread=threads, amount=st.none() | AMOUNTS, as_other=RARELY, other_task=RARELY)
        def validate(self, thread, amount, as_other, other_task):
            amount, task = amount or thread.amount, "elsewhere" if other_task else thread.decision["task_id"]
            outcome = call(
                self.caller(thread, as_other),
                "validate_approval",
                task,
                thread.token,
                "issue_refund",
                {"amount": amount},
            )
            permitted = thread.is_usable and amount == thread.amount and not (as_other or other_task)
            assert outcome["valid"] == permitted
            thread.spent |= permitted
            seen[outcome.get("reason", "valid")] += 1

        @initialize(target=threads, amount=st.sampled_from([500, 2000]), approved=st.booleans())
        def start_with_a_thread(self, amount, approved):
            thread = self.request(0, "t", amount)
            if approved:
                self.approve(thread)
                self.polling_tells_the_truth()
            return thread

        # The honest path, as steps of their own so that runs get deep into it.
        @rule(thread=threads)
        def approve(self, thread):
            for person in sorted(FINANCE):
                self.review(thread, "approve", person, old=False, as_agent=False)

        @rule(thread=threads)
        def spend(self, thread):
            self.validate(thread, None, as_other=False, other_task=False)

        @invariant()
        def polling_tells_the_truth(self):
            for thread in self.models:
                if thread_id := thread.decision["thread_id"]:
                    decision = call(thread.key, "get_decision", thread_id)
                    usable = thread.is_usable
                    assert (decision["status"], "approval_token" in decision) == (thread.status, usable)
                    assert (decision["next_action"] == "execute") == (usable or thread.status == "allow")
                    thread.token = decision.get("approval_token", thread.token)

    run_state_machine_as_test(Gate, settings=settings(max_examples=50, stateful_step_count=30))
    assert {"revised", "valid", "already_used", "call_mismatch", "wrong_task", "invalid_token"} <= set(seen)
    assert {"approved by 2", "withdrawn", "rejoined pending_review", "rejoined approved"} <= set(seen)
