"""/rest/v1 and /metrics, through the real clients."""

import json
import subprocess

import httpx
import pytest
from postgrest import APIError, CountMethod, SyncPostgrestClient
from prometheus_client.parser import text_string_to_metric_families

from gateledger.server import postgrest
from support.database import ROOT
from support.servers import McpClient, eventually, serving

TITLES = ["one", "two, (2)", "three", "four", "five"]
SECRET = "only-auditors-see-this"


class Site:
    def __init__(self, db, url):
        self.db, self.url, self.rest = db, url, f"{url}/rest/v1"
        self.keys = {scope: db.key(scope, scope) for scope in ("read", "record", "request", "audit")}

    def client(self, scope):
        return SyncPostgrestClient(self.rest, headers={"apikey": self.keys[scope]})

    def send(self, path, scope="read", method="GET", **headers):
        return httpx.request(
            method, self.url + path, headers={"apikey": self.keys.get(scope, ""), **headers}, timeout=60
        )


@pytest.fixture(scope="module")
def site(postgres):
    with postgres() as db, serving(db) as url:
        for n, title in enumerate(TITLES, start=1):
            db.record({"title": title, "decision": "hold" if n < 4 else "merge", "n": n, "tags": [f"t{n}"]})
        db.rows("select gateledger.apply_policy(%s)", {"tools": {"read_file": {"default": "allow"}}})
        for tool in ("read_file", "deploy"):
            db.rows("select gateledger.request_decision(%s, %s, %s, %s)", tool, tool, SECRET, {"note": SECRET})
        yield Site(db, url)


def test_postgrest_js_pages_filters_and_calls(site):
    script = ROOT / "tests/node/postgrest/client.js"
    assert json.loads(subprocess.check_output(["node", script, site.rest, site.keys["read"]], timeout=60)) == {
        "page": [206, [{"title": "four"}, {"title": "three"}], 5],
        "head": [200, None, 3],
        "filters": [200, [{"n": n, "tags": f"t{n}"} for n in (2, 3, 4)], None],
        "list": [200, [{"title": "five"}, {"title": "two, (2)"}], None],
        "contains": [200, {"title": "three"}, None],
        "noRow": [406, "PGRST116", None],
        "maybe": [200, None, None],
        "unsupported": [400, "PGRST100", None],
        "get": [200, "shop_staging", None],
        "post": [200, "shop_staging", None],
        "forbidden": [403, "GL009", None],
    }


def test_postgrest_py_pages_filters_and_calls(site):
    with site.client("audit") as client:

        def titles():
            return client.from_("decisions").select("title", count=CountMethod.exact)

        pages = [titles().order("id").range(start, start + 1).execute() for start in (0, 2, 4)]
        assert [row["title"] for page in pages for row in page.data] == TITLES
        assert {page.count for page in pages} == {5}
        assert titles().in_("title", TITLES[:2]).not_.like("title", "o%").execute().data == [{"title": "two, (2)"}]
        assert titles().contains("payload", {"n": 3}).single().execute().data == {"title": "three"}
        assert titles().eq("id", 0).maybe_single().execute() is None
        asked = client.from_("requests").select("tool_name,status,payload->>note").order("id").execute().data
        assert asked == [
            {"tool_name": "read_file", "status": "allow", "note": SECRET},
            {"tool_name": "deploy", "status": "pending_review", "note": SECRET},
        ]
        assert client.rpc("search_decisions", {"query": "three"}, get=True).execute().data["gate_decisions"]
        with pytest.raises(APIError, match='Did you mean "title"'):
            titles().eq("titel", "one").execute()

    with site.client("request") as client:
        assert client.rpc("log_event", {"task_id": "t", "event_type": "started"}).execute().data
        with pytest.raises(APIError, match="GL205"):
            client.rpc("validate_approval", {"task_id": "deploy", "signature": "made up"}).execute()


def test_the_headers_are_postgrests(site):
    for method, answer in {"GET": (206, "1-2/5"), "HEAD": (200, "0-4/5")}.items():
        page = site.send("/rest/v1/decisions?select=id&order=id", method=method, Range="1-2", Prefer="count=exact")
        assert (page.status_code, page.headers["content-range"]) == answer
    single = site.send("/rest/v1/decisions?limit=1", Accept="application/vnd.pgrst.object+json")
    assert single.headers["content-type"] == "application/vnd.pgrst.object+json"


@pytest.mark.parametrize(
    ("method", "path", "scope", "status"),
    [
        ("GET", "decisions", None, 401),
        ("GET", "nothing", "read", 404),
        ("GET", "decisions?title=eq.%00", "read", 400),
        ("PATCH", "decisions", "record", 405),
        ("POST", "rpc/nothing", "read", 404),
        ("POST", "rpc/get_gate_decision", "read", 400),
    ],
)
def test_a_refusal_has_postgrests_body(site, method, path, scope, status):
    refused = site.send(f"/rest/v1/{path}", scope, method)
    assert (refused.status_code, set(refused.json())) == (status, {"code", "message", "details", "hint"})


def test_a_read_key_reaches_nothing_about_requests(site):
    views = [name for (name,) in site.db.rows("select viewname from pg_views where schemaname = 'gateledger'")]
    paths = site.send("/openapi.json").json()["paths"]
    functions = [path.removeprefix("/rpc/") for path in paths if path.startswith("/rpc/")]
    assert {"/rest/v1/requests", "/rest/v1/decisions"} <= set(paths)
    assert "/rest/v1/keys" not in paths

    with httpx.Client(base_url=site.url, headers={"apikey": site.keys["read"]}, timeout=60) as http:
        answers = {view: http.get(f"/rest/v1/{view}") for view in views}
        for prefix in ("/rpc", "/rest/v1/rpc"):
            answers |= {f"{prefix}/{f}": http.post(f"{prefix}/{f}", json={"task_id": "deploy"}) for f in functions}
        for path in ("/metrics", "/activity", "/activity.csv", "/api/agent/decisions?task_id=deploy"):
            answers[path] = http.get(path)
            assert not answers[path].is_success
    assert [name for name, answer in answers.items() if SECRET in answer.text] == []
    audited = ("requests", "threads", "reviews", "events", "token_uses", "admin_events", "metrics")
    assert {answers[view].status_code for view in audited} == {403}
    assert not {"get_decision", "request_decision"} & set(McpClient(site.url, site.keys["read"], "").tools())


def test_a_new_view_needs_only_a_grant_and_a_slow_read_is_cancelled(site, monkeypatch):
    site.db.rows("create view gateledger.slow as select 1 as n, pg_sleep(600)::text as nap")
    try:
        assert site.send("/rest/v1/slow").status_code == 404
        site.db.rows("grant select on gateledger.slow to gateledger_reader, gateledger_recorder")
        assert site.send("/rest/v1/slow?limit=0").json() == []
        monkeypatch.setattr(postgrest, "READ_SECONDS", 0.5)
        assert site.send("/rest/v1/slow").status_code == 503
        napping = "select count(*) from pg_stat_activity where wait_event = 'PgSleep' and datname = current_database()"
        eventually(lambda: site.db.value(napping) == 0)
    finally:
        site.db.rows("drop view gateledger.slow")


def test_the_limit_on_a_read_covers_the_first_look_at_its_key(db, key, monkeypatch):
    monkeypatch.setattr(postgrest, "READ_SECONDS", 0.5)
    with serving(db, statement_timeout=600) as url, db.connection.transaction():
        db.rows("lock table gateledger_private.api_keys")
        assert httpx.get(f"{url}/rest/v1/decisions", headers={"X-API-Key": key}, timeout=15).status_code == 503


def test_prometheus_accepts_the_metrics(site):
    scraped = httpx.get(f"{site.url}/metrics", headers={"Authorization": f"Bearer {site.keys['audit']}"}, timeout=60)
    assert scraped.headers["content-type"].startswith("text/plain; version=0.0.4")
    families = {family.name: family for family in text_string_to_metric_families(scraped.text)}
    samples = {(s.name, *s.labels.values()): s.value for family in families.values() for s in family.samples}
    assert samples["gateledger_decisions_total", "allow"] == 1
    assert samples["gateledger_open_threads",] == 1
    assert samples["gateledger_time_to_answer_seconds_bucket", "+Inf"] == 0
    assert {("gateledger_backlog", "sealing"), ("gateledger_backlog", "webhooks")} <= set(samples)
    assert {family.type for family in families.values()} == {"counter", "gauge", "histogram"}
