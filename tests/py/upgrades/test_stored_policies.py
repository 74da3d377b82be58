"""A policy that a release stored is compiled again, and never comes to allow more."""

import json

import psycopg
import pytest

from gateledger.schema import check, installer
from support.released import Release, released

LIMIT = {"type": "upper_limit", "key": "amount", "value": 100, "action": "reject"}


@pytest.fixture
def old(unfilled):
    return unfilled


def apply(db, tools):
    db.rows("select gateledger.apply_policy(%s)", json.dumps({"tools": tools}))


def status(db, tool, **payload):
    return db.value("select gateledger.request_decision('t', %s, 's', %s) ->> 'status'", tool, json.dumps(payload))


@released(1)
@pytest.mark.parametrize("through_2", [False, True])
def test_a_star_of_the_first_release_allows_nothing_more(old, through_2, cluster, tmp_path):
    apply(
        old,
        {
            "get*": {"default": "allow"},
            "list": {"default": "allow", "rules": [LIMIT | {"key": "items.*"}]},
            "drop*": {"default": "reject"},
        },
    )
    if through_2:
        Release(2, tmp_path, cluster.bin).install(old.url)
    with pytest.raises(Exception, match=r'has a \* at tools."get\*", tools.list\.') as stopped:
        installer.install(old.url)
    assert "Nothing was changed" in str(stopped.value)
    assert check.installed_version(old.url) == 1 + through_2
    assert status(old, "get_secret") == "pending_review"

    apply(old, {"pay": {"default": "allow", "rules": [LIMIT]}, "drop*": {"default": "reject"}})
    warnings = installer.install(old.url)
    assert ['tools."drop*"' in warning for warning in warnings] == ([] if through_2 else [True])
    assert [status(old, "pay", amount=5), status(old, "pay", amount=5, Amount=9000)] == ["allow", "pending_review"]
    assert old.rows("select * from gateledger.verify()") == []


@released(1)
def test_a_second_spelling_is_doubt_under_a_policy_that_passed_through_the_second_release(old, cluster, tmp_path):
    apply(old, {"pay": {"default": "allow", "rules": [LIMIT]}})
    Release(2, tmp_path, cluster.bin).install(old.url)
    assert status(old, "pay", amount=5, Amount=9000) == "allow"
    installer.install(old.url)
    assert status(old, "pay", amount=5, Amount=9000) == "pending_review"


@released(2)
def test_a_stored_trap_is_named_and_stays_in_force(old):
    tools = {"pay*": {"rules": [LIMIT | {"action": "allow"}]}}
    apply(old, tools)
    (warning,) = installer.install(old.url)
    assert 'tools."pay*", rule 1: this allows every amount above the limit' in warning
    assert 'type = "between"' in warning
    assert status(old, "payout", amount=500) == "allow"
    assert old.rows("select * from gateledger.verify()") == []
    with pytest.raises(psycopg.Error, match="allows every amount above"):
        apply(old, tools)


@released(2)
def test_budgets_are_counted_again(old):
    budget = {"type": "budget", "key": "amount", "within": 3600, "value": 100, "action": "reject"}
    apply(old, {"pay": {"default": "allow"}, "unkept": {"default": "allow", "keep_payload": False}})
    assert [status(old, "pay", amount="60"), status(old, "unkept", amount=60)] == ["allow", "allow"]
    apply(old, {tool: {"default": "allow", "rules": [budget]} for tool in ("pay", "unkept")})
    (warning,) = installer.install(old.url)
    assert "At tools.unkept: a budget cannot count 1 of the earlier calls" in warning
    assert [status(old, "pay", amount=41), status(old, "pay", amount=40)] == ["reject", "allow"]
