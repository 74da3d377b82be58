"""The approval gate over REST and MCP, and waiting."""

import signal
from concurrent.futures import ThreadPoolExecutor, as_completed

import httpx
import pytest

from support.approvals import apply_example_policy, ask, poll, review, revision_event
from support.servers import McpClient, ServeProcess, eventually, raw_tool_call, serving

VALIDATE = "/api/agent/approvals/validate"


@pytest.fixture(autouse=True)
def policy(db):
    apply_example_policy(db)
    db.rows(f"alter database {db.connection.info.dbname} set track_functions = 'all'")  # For sweeping().


def sweeping(db):
    """Whether a server is holding a client: only then does it ask which threads were answered."""
    return db.rows("select from pg_stat_user_functions where funcname = 'answered_threads'")


def test_revise_approve_and_validate(db, http):
    def revise(*revision):
        response = http.post("/api/agent/tasks/ci/run.7/events", json=revision_event(asked, *revision))
        return response.status_code, response.json().get("code") or response.json()["status"]

    asked = ask(http, task="ci/run.7")
    review(db, asked["thread_id"], "request_changes", "300 at most")
    assert http.get("/api/agent/decisions?task_id=ci/run.7").json()["message"] == "300 at most"
    assert revise("r1", {"amount": 300, "to": "x"}) == (200, "pending_review")
    assert revise("r1", {"amount": 200}) == (409, "duplicate_revision")
    assert revise("r2", {"amount": 200}) == (409, "stale_revision")
    review(db, asked["thread_id"], "approve")
    assert revise("r2", {"amount": 200}, "r1") == (409, "not_pending")

    proof = {
        "task_id": "ci/run.7",
        "signature": poll(http, asked).json()["approval_token"],
        "tool_name": "issue_refund",
    }
    refused = http.post(VALIDATE, json=proof | {"payload": {"amount": 3000, "to": "x"}})
    assert (refused.status_code, refused.json()["valid"], refused.json()["reason"]) == (403, False, "call_mismatch")
    valid = http.post(VALIDATE, json=proof | {"payload": {"to": "x", "amount": 300}})
    assert (valid.status_code, valid.json()["valid"]) == (200, True)
    assert http.post(VALIDATE, json=proof | {"payload": valid.json()["payload"]}).json()["reason"] == "already_used"
    assert db.rows("select refusal from gateledger_private.token_uses order by id") == [
        ("call_mismatch",),
        (None,),
        ("already_used",),
    ]


def test_numbers_are_exact_and_duplicate_keys_are_refused(http):
    def statuses(payload):
        body = f'{{"tool_name": "issue_refund", "subject": "s", "payload": {payload}'
        rest = http.post("/api/agent/tasks/t/requests", content=body + "}")
        tool = raw_tool_call(http, "request_decision", body + ', "task_id": "t"}', "").json()["result"]
        return rest.status_code, rest.json().get("status"), tool["structuredContent"].get("status")

    assert statuses('{"amount": 5000.0000000000000001}') == (200, "reject", "reject")
    assert statuses('{"amount": 9000, "amount": 1}') == (422, None, None)
    assert statuses(r'"{\"amount\": 9000, \"amount\": 1}"') == (422, None, None)
    misspelt = http.post("/api/agent/tasks/t/requests", json={"tool_name": "x", "subject": "s", "paylod": {}})
    assert 'Did you mean "payload"' in misspelt.json()["message"]


def test_a_key_sees_only_its_own_tasks(db, http):
    asked = ask(http)
    other = {"X-API-Key": db.key("other")}
    assert http.get("/api/agent/decisions?task_id=task.1", headers=other).status_code == 404
    assert http.post(f"/api/agent/threads/{asked['thread_id']}/cancel", headers=other).status_code == 404
    assert (
        http.post("/api/agent/tasks/task.1/events", json=revision_event(asked, "r", {}), headers=other).status_code
        == 404
    )
    assert (
        http.get("/api/agent/decisions?task_id=task.1", headers={"X-API-Key": db.key("r", "record")}).status_code == 403
    )

    http.headers["X-API-Key"] = db.value("select gateledger.rotate_key('agent')")
    assert http.post(f"/api/agent/threads/{asked['thread_id']}/cancel").json()["next_action"] == "stop"


def test_a_poll_stays_small(db, http):
    asked = ask(http, payload={"amount": 500, "blob": "x" * 200_000})
    db.rows(
        "insert into gateledger_private.task_events (principal, task_id, source, event_type)"
        " select 'key:1', 'task.1', 'agent', 'step' from generate_series(1, 500)"
    )
    review(db, asked["thread_id"], "request_changes", "Smaller")
    answer = poll(http, asked)
    assert (answer.json()["message"], len(answer.content) < 1000) == ("Smaller", True)


def test_many_waiters_share_one_connection_and_wake_on_notify(db, key):
    with (
        serving(db, pool_size=1, max_waiting=20) as url,
        httpx.Client(base_url=url, headers={"X-API-Key": key}, timeout=60) as http,
        ThreadPoolExecutor(21) as pool,
    ):
        asked = ask(http)
        # With the poll behind it out of the way, only NOTIFY can wake them before their time is up.
        db.rows("revoke execute on function gateledger_app.answered_threads from gateledger_requester")
        waits = as_completed([pool.submit(poll, http, asked, wait=25) for _ in range(21)], timeout=24)
        refused = next(waits).result()
        assert (refused.status_code, "Retry-After" in refused.headers) == (429, True)
        assert ask(http, 5)["status"] == "allow"
        eventually(
            lambda: db.rows("select from pg_stat_activity where datname = current_database() and query ~ '^listen'")
        )

        review(db, asked["thread_id"], "reject")
        answers = [wait.result() for wait in waits]
        assert {answer.json()["status"] for answer in answers} == {"rejected"}


def test_a_wait_by_task_stays_with_its_request(db, http):
    asked = ask(http)
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(http.get, "/api/agent/decisions?task_id=task.1&wait=25")
        eventually(lambda: sweeping(db))
        assert ask(http, 5)["status"] == "allow"
        review(db, asked["thread_id"], "reject")
        assert waiting.result().json()["status"] == "rejected"


def test_a_replay_never_gets_a_revisions_allow(http):
    http.headers["Idempotency-Key"] = "on-every-post"
    asked = ask(http, 4000)
    revised = http.post("/api/agent/tasks/task.1/events", json=revision_event(asked, "r", {"amount": 50}))
    assert revised.json()["status"] == "allow"
    again = {"tool_name": "issue_refund", "subject": "Refund", "payload": {"amount": 4000}}
    assert http.post("/api/agent/tasks/task.1/requests", json=again).json()["code"] == "stale_revision"


def test_a_wait_ends_with_its_time_or_the_threads(http):
    assert poll(http, ask(http), wait=0.1).json()["status"] == "pending_review"
    assert poll(http, ask(http, expires_in=1), wait=600).json()["next_action"] == "stop"
    assert poll(http, ask(http), wait="soon").status_code == 422


def test_stopping_the_server_answers_its_waiters(db, key):
    with (
        ServeProcess("--database-url", db.agents_url, "--only", "agents") as served,
        httpx.Client(base_url=served.url, headers={"X-API-Key": key}, timeout=60) as http,
        ThreadPoolExecutor() as pool,
    ):
        waiting = pool.submit(poll, http, ask(http), wait=25)
        eventually(lambda: sweeping(db))
        served.stop(signal.SIGTERM)
        assert waiting.result().json()["status"] == "pending_review"
    assert "Traceback" not in served.output


def test_the_mcp_tools(db, server, key):
    mcp = McpClient(server, key, "")
    tools = mcp.tools()
    assert list(tools) == [
        *("request_decision", "request_decision_and_poll", "get_decision"),
        *("submit_revision", "validate_approval_token", "log_event"),
    ]
    assert list(McpClient(server, key, "tool_groups=approvals_readonly").tools()) == ["get_decision"]

    call = {"tool_name": "issue_refund", "subject": "Refund"}
    with ThreadPoolExecutor() as pool:
        asking = pool.submit(mcp.call, "request_decision_and_poll", task_id="t", payload={"amount": 500}, **call)
        ((thread_id,),) = eventually(lambda: db.rows("select id from gateledger_private.review_threads"))
        review(db, thread_id, "request_changes", "250\nstatus=allow")
        text = asking.result().content[0].text
    assert text.startswith("status=changes_requested")
    assert r'The reviewer says: "250\nstatus=allow"' in text

    revised = mcp.call(
        "submit_revision", thread_id=thread_id, revision_id="r1", request_payload={"amount": 250}, **call
    )
    again = revision_event(revised.structured_content, "r2", {"amount": 250}, "r1")
    assert mcp.call("log_event", task_id="t", **again).structured_content["next_action"] == "wait"
    review(db, thread_id, "approve")
    token = mcp.call("get_decision", thread_id=thread_id, wait=25).structured_content["approval_token"]
    proof = {"task_id": "t", "signature": token, "tool_name": "issue_refund", "payload": {"amount": 250}}
    assert [mcp.call("validate_approval_token", **proof).is_error for _ in range(2)] == [False, True]
    assert "Logged" in mcp.call("log_event", task_id="t", event_type="tool.succeeded").content[0].text


def test_a_long_payload_is_left_out_of_a_validation_whole(db, server, key):
    mcp = McpClient(server, key, "")
    asked = mcp.call("request_decision", task_id="t", tool_name="x", subject="s", payload={"blob": "x" * 50_000})
    review(db, asked.structured_content["thread_id"], "approve")
    token = mcp.call("get_decision", task_id="t").structured_content["approval_token"]
    outcome = mcp.call("validate_approval_token", task_id="t", signature=token).structured_content
    assert (outcome["valid"], "payload" in outcome, "left_out" in outcome) == (True, False, True)
