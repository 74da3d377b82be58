import json
import re
import tomllib

import pytest

from support.approvals import POLICY, ask, review
from support.database import ROOT, gateledger

STARTERS = ROOT / "wrapper" / "gateledger" / "starters"


def test_a_file_saved_on_windows_is_the_same_policy(db, tmp_path):
    assert "No policy yet" in db.cli("policy", "show").stderr
    windows = tmp_path / "policy.toml"
    windows.write_text(POLICY.read_text(), encoding="utf-8-sig", newline="\r\n")
    for version, file in enumerate((POLICY, windows), 1):
        assert db.cli("policy", "apply", file).stdout == f"Policy version {version} is in force.\n"
    assert db.value("select count(distinct (document, source)) from gateledger.policies") == 1
    assert db.cli("policy", "show").stdout == POLICY.read_text()


def test_applying_a_policy_names_the_tools_that_it_drops(db, tmp_path):
    db.rows("select gateledger.apply_policy(%s)", {"tools": {"Bash": {}, "Read": {}, "fs.*": {}}})
    (tmp_path / "policy.toml").write_text('[tools."fs.*"]')
    said = db.cli("policy", "apply", tmp_path / "policy.toml").stderr
    assert said == "It replaces version 1 whole, and no longer lists Bash, Read.\n"


def test_numbers_in_the_file_keep_every_digit(db, tmp_path):
    file = tmp_path / "policy.toml"
    file.write_text(
        '[[tools.t.rules]]\ntype = "upper_limit"\nkey = "n"\nvalue = 1_000.000000000000000001\naction = "reject"'
    )
    db.cli("policy", "apply", file)
    assert (
        db.value("select document #>> '{tools,t,rules,0,value}' from gateledger.policies") == "1000.000000000000000001"
    )


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("[tools.t]\ndefault = “allow”".encode(), "line 2"),
        ("[tools.t]\ndefault =\u00a0'allow'".encode(), r"default =\xa0'allow'"),
        ("[tools.t]".encode("utf-16"), "Save it as UTF-8"),
        (b"[tools.t]\ntoken_expires_in = inf", "inf is not a number"),
        (b"[tools.t]\ndefault = 2026-01-01", "date or time"),
        (b"[tools.t]\ndefualt = 'allow'", 'At tools.t: the field "defualt" is unknown. Did you mean "default"?'),
        (b"[tools.mcp.files]\ndefault = 'allow'", 'Quote a tool name that has a dot: [tools."mcp.files"]'),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(db, tmp_path, content, says):
    (tmp_path / "policy.toml").write_bytes(content)
    refused = db.cli("policy", "apply", tmp_path / "policy.toml")
    assert (refused.returncode, says in refused.stderr) == (1, True), refused.stderr
    assert db.rows("select from gateledger.policies") == []


def test_simulate(db, http, tmp_path):
    db.cli("policy", "apply", POLICY)
    ask(http, 50)
    review(db, ask(http, 500, subject="Refund \x1b[2J")["thread_id"], "reject", "Too much")
    (tmp_path / "draft.toml").write_text(POLICY.read_text().replace("value = 100, ", "value = 1000,"))
    report = db.cli("policy", "simulate", tmp_path / "draft.toml").stdout
    assert "1 of 2 past requests" in report
    assert "issue_refund: 1 from pending_review to allow" in report
    assert r"Refund \x1b[2J (reviewer: Too much)" in report


@pytest.mark.parametrize("name", ["refunds", "coding-agent", "mcp"])
def test_a_starter_passes_its_tests_and_draws_no_warning(db, name):
    printed = tomllib.loads(gateledger("policy", "example", name).stdout)
    report = db.value("select gateledger.check_policy(%s)", printed)
    assert (report["failures"], report["warnings"]) == ([], [])
    assert {test["expect"] for test in printed["tests"]} == {"allow", "review", "reject"}


@pytest.mark.parametrize("file", [ROOT / "examples" / "policy.toml", STARTERS / "refunds.toml"])
def test_the_shipped_refund_policies_stop_the_known_traps(db, file):
    db.rows("select gateledger.apply_policy(%s)", tomllib.loads(file.read_text()))

    def status(**payload):
        query = "select gateledger.request_decision('t', 'issue_refund', 's', %s) ->> 'status'"
        return db.value(query, {"order": 1, "currency": "USD"} | payload)

    assert (status(amount=-9000), status(amount=5, Amount=9000)) == ("reject", "pending_review")
    statuses = [status(amount=99, order=order) for order in range(10)]
    assert statuses == ["allow"] * 9 + ["pending_review"]


def test_check_explains_a_call_and_stores_nothing(db):
    call = ["--tool", "issue_refund", "--payload", json.dumps({"order": 1, "amount": 300, "currency": 1})]
    lines = db.cli("policy", "check", STARTERS / "refunds.toml", *call).stdout.splitlines()
    assert [line[:10].strip() for line in lines[:5]] == ["no match", "matches", "no match", "no match", "no match"]
    assert lines[5].startswith("review: Rule 2 (budget) says review: amount adds up to more than 200")
    assert lines[6] == "The agent is told: This order has had its automatic refunds for today."
    assert db.rows("select from gateledger.policies union all select from gateledger_private.approval_requests") == []


@pytest.mark.parametrize("command", ["check", "apply"])
def test_warnings_and_failed_tests_are_reported(db, tmp_path, command):
    tests = "[[tests]]\ntool = 'issue_refund'\npayload = { amount = -9 }\nat = 2026-03-02T09:30:00Z\nexpect = 'reject'"
    (tmp_path / "policy.toml").write_text(POLICY.read_text() + tests)
    done = db.cli("policy", command, tmp_path / "policy.toml")
    assert done.returncode == 1
    assert "Warning: At tools.issue_refund, rule 1: amount has a limit and no floor" in done.stderr
    assert 'Test 1: "issue_refund" with {"amount": -9} gets allow, not reject.' in done.stderr
    assert db.rows("select from gateledger.policies") == []


def test_the_manuals_recipes_pass_their_tests_and_draw_no_warning(db):
    recipes = re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / "policy.md").read_text(), re.DOTALL)
    reports = [db.value("select gateledger.check_policy(%s)", tomllib.loads(recipe)) for recipe in recipes]
    assert [report["failures"] + report["warnings"] for report in reports] == [[]] * len(recipes)
    assert sum(report["tests"] for report in reports) >= 15
