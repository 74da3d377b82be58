import json
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from support.drills import Agent
from support.servers import raw_tool_call, serving

DECISIONS = "/api/v1/gate_decisions"
ENTRY = {
    "pr": "https://git.example.com/shop/pull/1",
    "decided_at": "2026-09-02",
    "decision": "hold",
    "title": "T",
}


def post(http, entry=ENTRY, headers=None, **fields):
    return http.post(DECISIONS, json={"gate": "pr_merge", "surface": "shop", "entry": entry, **fields}, headers=headers)


def post_raw(http, entry):
    return http.post(DECISIONS, content=b'{"gate": "pr", "surface": "shop", "entry": %s}' % entry)


def assert_refused(response, status, code, says=""):
    body = response.json()
    assert (response.status_code, body["code"]) == (status, code), body
    assert set(body) == {"error", "message", "messages", "code"}
    assert body["messages"] == [body["message"]]
    assert says in body["message"]


def test_record_list_and_show(http):
    created = post(http, {**ENTRY, "human_feedback": [1]}, writing_session_id=88)
    assert created.status_code == 201
    receipt = created.json()
    decision = receipt["gate_decision"]
    assert (receipt["dropped"], receipt["warnings"], decision["payload"]) == (["human_feedback"], [], ENTRY)
    assert (decision["recorded_by"], decision["recorded_via"], decision["writing_session_id"]) == (
        "agent",
        "api",
        "88",
    )

    assert http.get(f"{DECISIONS}/{decision['id']}").json()["gate_decision"] == decision
    del decision["payload"]
    assert http.get(DECISIONS, params={"surface": "Shop", "page": ""}).json() == {
        "gate_decisions": [decision],
        "pagination": {"page": 1, "per_page": 25, "total_count": 1, "total_pages": 1},
        "suggestions": [],
        "warnings": [],
    }


def test_keys_and_scopes(db, server):
    reader, requester = db.key("reader", "read"), db.key("requester", "request")
    with httpx.Client(base_url=server, timeout=60) as http:
        assert_refused(http.get(DECISIONS), 401, "unauthenticated", "No API key")
        assert_refused(post(http), 401, "unauthenticated")
        assert_refused(http.post("/rpc/nothing"), 401, "unauthenticated")
        assert_refused(http.get(DECISIONS, headers={"X-API-Key": "wrong"}), 401, "unauthenticated")
        assert_refused(post(http, headers={"X-API-Key": reader}), 403, "forbidden", "record scope")
        assert_refused(http.get(DECISIONS, headers={"X-API-Key": requester}), 403, "forbidden", "read scope")
        assert http.get(DECISIONS, headers={"Authorization": f"bearer {reader}"}).status_code == 200
    assert db.search() == []


def test_the_same_post_five_times_at_once_is_one_row(db, http):
    with ThreadPoolExecutor(5) as pool:
        responses = list(pool.map(lambda _: post(http, headers={"Idempotency-Key": "k"}), range(5)))
    assert sorted(response.status_code for response in responses) == [200, 200, 200, 200, 201]
    assert len(db.search()) == 1
    assert_refused(post(http, {"other": 1}, idempotency_key="k"), 409, "idempotency_conflict")
    assert_refused(post(http, headers={"Idempotency-Key": "a"}, idempotency_key="b"), 422, "invalid_argument", "twice")
    assert post(http, {"other": 1}, {"X-API-Key": db.key("another")}, idempotency_key="k").status_code == 201


def test_numbers_keep_every_digit(http):
    numbers = "[9007199254740993, 0.1000000000000000000001]"
    created = post_raw(http, b'{"n": %s}' % numbers.encode())
    assert numbers in created.text
    assert numbers in http.get(f"{DECISIONS}/{created.json()['gate_decision']['id']}").text


def test_bad_entries_are_refused_with_their_cause(db, http):
    for entry, status, code, says in [
        (rb'{"a": "\u0000"}', 422, "invalid_json", r"\u0000"),
        (rb'{"a": "\ud83d"}', 422, "invalid_json", "surrogate"),
        (rb'{"a": "\udc00"}', 422, "invalid_json", "surrogate"),
        (b'{"a": "\xe9"}', 422, "invalid_json", "UTF-8"),
        (b'{"a": "\x00"}', 422, "invalid_json", "UTF-8"),
        (b'{"a": NaN}', 422, "invalid_json", "NaN"),
        (b'{"a": [{"b": 1, "b": 2}]}', 422, "invalid_json", 'duplicate key, "b"'),
        (b'{"a": [%s1]}' % (b"1e100000," * 100_000), 422, "invalid_json", "400 digits"),
        (b'{"a": 1e9999999}', 422, "invalid_json", "too large"),
        (b'{"a": [%s1]}' % (b"1e399," * 100_000), 413, "too_large", "limit"),
        (b"[" * 100_000 + b"]" * 100_000, 422, "invalid_json", "nested too deeply"),
        (b'{"a": "%s"}' % (b"x" * 600_000), 413, "too_large", "512 KiB"),
        (b'{"a": "%s"}' % (b"x" * 1_100_000), 413, "too_large", "1 MiB"),
        (b'"prose"', 422, "invalid_entry", "JSON object"),
        (b"null", 422, "invalid_argument", "entry is required"),
    ]:
        assert_refused(post_raw(http, entry), status, code, says)
    assert_refused(http.post(DECISIONS, content=iter([b" " * 600_000] * 2)), 413, "too_large")
    assert_refused(http.post(DECISIONS, json=[]), 422, "invalid_json", "array")
    assert_refused(post(http, corects_id=1), 422, "invalid_argument", 'Did you mean "corrects_id"')
    assert_refused(post(http, surface={}), 422, "invalid_argument", "Give a string")
    assert db.search() == []


def test_a_body_saved_on_windows(http):
    text = json.dumps({"gate": "pr", "surface": "shop", "entry": ENTRY}, indent=2).replace("\n", "\r\n")
    assert http.post(DECISIONS, content=text.encode("utf-8-sig")).json()["gate_decision"]["payload"] == ENTRY


def test_bad_reads(db, http):
    assert_refused(http.get(f"{DECISIONS}/7"), 404, "not_found")
    assert_refused(http.get(f"{DECISIONS}/seven"), 422, "invalid_argument", "whole number")
    assert_refused(http.get(f"{DECISIONS}?gate=pr_marge"), 422, "unknown_gate", 'Did you mean "pr_merge"')
    assert_refused(http.get(f"{DECISIONS}?from=03/04/2026"), 422, "invalid_filter", "ambiguous")
    assert_refused(http.get(f"{DECISIONS}?page=99999999999"), 422, "invalid_argument", "9 digits")
    assert_refused(http.get(f"{DECISIONS}?query=%00"), 422, "invalid_argument", "NUL")
    assert_refused(http.get(f"{DECISIONS}?surface=a&surface=b"), 422, "invalid_argument", "twice")
    assert_refused(http.get("/api/v1/gate_calibration?gate=pr&surfce=s"), 422, "invalid_argument", '"surfce"')
    assert 'Did you mean "per_page"' in http.get(f"{DECISIONS}?perpage=5").json()["warnings"][0]
    assert "expand" in http.get(f"{DECISIONS}/{db.record({})}?expand=1").json()["warnings"][0]


def test_a_fault_of_ours_is_a_500_that_quotes_nothing(db, http, caplog):
    db.rows("alter table gateledger_private.gate_decisions add constraint broken check (false)")
    failed = post(http, {"secret": "s3cret"})
    assert_refused(failed, 500, "internal")
    arguments = '{"gate": "pr", "surface": "shop", "entry": {"secret": "s3cret"}}'
    tool = raw_tool_call(http, "record_gate_decision", arguments)
    assert (tool.status_code, tool.json()["error"]["code"]) == (500, -32603)
    assert "SQLSTATE 23514" in caplog.text
    assert "insert_decision" in caplog.text
    assert "s3cret" not in failed.text + tool.text + caplog.text

    db.rows("alter function gateledger_private.live_key rename to broken")
    assert raw_tool_call(http, "record_gate_decision", arguments).json()["error"]["data"]["code"] == "internal"


def test_each_database_error_is_logged_with_its_sqlstate_and_not_called_an_outage(db, http, caplog):
    for state, status, says in [
        ("53100", 503, "disk is full"),
        ("53200", 503, "SQLSTATE 53200"),
        ("40P01", 503, "can be retried"),
        ("54000", 500, "Its log says where"),
        ("XX001", 500, "Its log says where"),
    ]:
        db.rows(
            "create or replace function gateledger.normalize_surface(surface text) returns text"
            f" language plpgsql immutable as $$ begin raise sqlstate '{state}'; end $$"
        )
        failed = http.post("/rpc/normalize_surface", json={"surface": "shop"})
        assert (failed.status_code, says in failed.text) == (status, True)
        assert f"SQLSTATE {state}" in caplog.text
    assert "unreachable" not in caplog.text


def test_a_decision_says_where_a_person_answers(db, key):
    with serving(db, pages_url="https://people.example.com") as url:
        agent = Agent(url, key)
        thread = agent.open_thread()
        assert agent.poll(thread).json()["review_url"] == f"https://people.example.com/reviews/{thread}"


@pytest.mark.parametrize("method", ["PUT", "PATCH", "DELETE"])
def test_nothing_updates_or_deletes(shared_http, method):
    assert_refused(shared_http.request(method, f"{DECISIONS}/1"), 405, "method_not_allowed")


def test_rpc_reaches_exactly_the_functions_open_to_agents(db, http):
    decision_id = db.record(ENTRY)
    found = http.post("/rpc/search_decisions", json={"filters": {"query": "pull/1"}}).json()
    assert [decision["id"] for decision in found["gate_decisions"]] == [decision_id]
    assert http.post("/rpc/normalize_surface", json={"surface": "A-b"}).json() == "a_b"

    closed = db.rows(
        "select proname from pg_proc where pronamespace = 'gateledger'::regnamespace"
        " and not has_function_privilege('gateledger_agents', oid, 'execute')"
    )
    assert ("create_key",) in closed
    for name in [*(name for (name,) in closed), "insert_decision", "pg_sleep", "x); select 1; --"]:
        assert_refused(http.post(f"/rpc/{name}", json={}), 404, "not_found")
    assert_refused(http.post(f"{DECISIONS}/{decision_id}/feedbacks", json={}), 404, "not_found")


def test_openapi_and_health_need_no_key(shared_http):
    server = str(shared_http.base_url).rstrip("/")
    paths = httpx.get(f"{server}/openapi.json", timeout=60).json()["paths"]
    assert {"query", "from", "per_page"} <= {p["name"] for p in paths[DECISIONS]["get"]["parameters"]}
    body = paths[DECISIONS]["post"]["requestBody"]["content"]["application/json"]["schema"]
    assert body["required"] == ["gate", "surface", "entry"]
    assert "/rpc/record_decision" in paths
    assert "/rpc/create_key" not in paths
    assert httpx.get(f"{server}/health", timeout=60).json()["status"] == "ok"


def test_host_and_origin(db):
    with serving(db, allowed_hosts=["gate.example.com"]) as url:

        def status(**headers):
            return httpx.get(f"{url}/health", headers=headers, timeout=60).status_code

        assert status(Host="gate.example.com:443") == status(Host="localhost:1") == status(Origin=url) == 200
        assert status(Host="192.0.2.7:8780") == status(Host="[2001:db8::7]:8780") == 200
        assert httpx.get(f"{url}/openapi.json", headers={"Host": "192.0.2.7:8780"}, timeout=60).status_code == 421
        assert status(Host="rebound.example.net") == 421
        assert status(Origin="https://other.example.net") == status(Origin="null") == 403
