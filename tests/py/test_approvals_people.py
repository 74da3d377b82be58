"""Groups from the command line, and a secret's whole way through the gate."""

import json

import httpx

from support.approvals import ask, poll, review, session_token
from support.database import run
from support.servers import ServeProcess


def test_groups_are_managed_from_the_command_line(db):
    def group(*arguments):
        done = run("group", *arguments, "--database-url", db.owner_url)
        return done.exit_code, done.output

    session_token(db, "Alice")
    assert "No groups yet" in group("list")[1]
    assert group("add", "Finance", "alice")[0] == group("add", "finance", "Alice")[0] == 0
    assert [line.split()[:2] for line in group("list")[1].splitlines()[1:]] == [["finance", "Alice"]]
    assert '"Alice"' in group("add", "finance", "alise")[1]
    assert group("remove", "finance", "alice")[0] == 0
    status, said = group("remove", "finance", "alice")
    assert (status, '"alice" is not in the group "finance".' in said) == (1, True)


def test_a_redacted_value_is_in_no_dump_export_or_log(db, key, pg, tmp_path):
    secrets = ["kingfisher", "heron", key]
    db.rows("select gateledger.apply_policy(%s)", {"redact_secrets": True, "redact": ["password"], "tools": {}})
    db.rows("select gateledger.set_webhook(null, 'http://127.0.0.1:9/reviewers')")
    call = {"password": "kingfisher", "command": f"curl -H 'X-API-Key: {key}' wren"}

    with (
        ServeProcess("--database-url", db.owner_url) as served,
        httpx.Client(base_url=served.url, headers={"X-API-Key": key}, timeout=60) as http,
    ):
        asked = ask(http, payload=call, subject="Sign wren in with kingfisher", preview=json.dumps(call))
        review(db, asked["thread_id"], "approve")
        proof = {"task_id": "task.1", "signature": poll(http, asked).json()["approval_token"]}
        other = http.post("/api/agent/approvals/validate", json=proof | {"payload": call | {"password": "heron"}})
        assert other.json()["reason"] == "call_mismatch"
        assert http.post("/api/agent/approvals/validate", json=proof | {"payload": call}).json()["payload"] == call
        auditor = {"X-API-Key": db.key("auditor", "audit")}
        ledger = http.get("/api/v1/gate_decisions", params={"gate": "tool_call"}, headers=auditor).text

    assert "issue_refund" in ledger
    dump, export = pg("pg_dump", db.url), db.cli("export", "--contents", tmp_path / "contents").stdout
    export += (tmp_path / "contents").read_text()
    assert "wren" in dump
    assert "wren" in export
    assert [secret for secret in secrets if secret in dump + export + ledger + served.output] == []
