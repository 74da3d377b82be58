import json
import time

import pytest
from starlette.responses import JSONResponse, Response

from gateledger.importer import github as importer
from support.archives import SHOP, counts, import_json, rating, run_import
from support.github import TOKEN, GitHub
from support.servers import asgi_server

DOCS = "PR_MERGE_GATE_DOCS_LEDGER.json"
SOURCE = "github:acme/ledgers/gates/all"


def ledger(*numbers, **more):
    return json.dumps([rating(number, **more) for number in numbers]).encode()


@pytest.fixture
def github(monkeypatch, tmp_path):
    github = GitHub()
    github.push({f"gates/all/{DOCS}": ledger(1), f"gates/all/{SHOP}": ledger(2), "gates/all/old/x.json": b"[]"})
    with asgi_server(lambda _: github.app) as url:
        monkeypatch.setenv("GITHUB_API_URL", f"{url}/api/v3")
        monkeypatch.setenv("GH_ENTERPRISE_TOKEN", TOKEN)
        monkeypatch.delenv("GITHUB_ENTERPRISE_TOKEN", raising=False)
        monkeypatch.setenv("PATH", str(tmp_path))  # The real gh is out of reach.
        yield github


@pytest.fixture
def waits(monkeypatch):
    class Clock:
        sleep = (waits := []).append
        time = staticmethod(time.time)

    monkeypatch.setattr(importer, "time", Clock)
    return Clock.waits


def test_the_environment_names_a_repository_and_only_changed_files_are_fetched(db, github, monkeypatch):
    monkeypatch.setenv("GATE_DECISION_LEDGER_GITHUB", "acme/ledgers/gates/all")
    report = import_json(db)
    assert (report["imported"], list(report["passed_over"])) == (2, ["old/"])

    github.push({f"gates/all/{DOCS}": ledger(1), f"gates/all/{SHOP}": ledger(2, 3)})
    github.downloads.clear()
    assert counts(run_import(db, SOURCE)) == {"entries_seen": 3, "imported": 1, "already_present": 2}
    assert github.downloads == [f"gates/all/{SHOP}"]


def test_all_files_come_from_one_commit(db, github):
    github.after_download = lambda: github.push({f"gates/all/{SHOP}": ledger(2, 3, 4)})
    assert run_import(db, SOURCE)["imported"] == 2


def test_one_big_file_at_the_root_of_a_branch(db, github):
    github.push({SHOP: ledger(1, 2, 3, 4, reason="word " * 60_000)}, "release/2")
    assert run_import(db, f"github:acme/ledgers/{SHOP}@release/2")["imported"] == 4
    assert run_import(db, "github:acme/ledgers@release/2")["already_present"] == 4


def test_a_listing_past_1000_files(db, github):
    github.push({f"gates/all/A{n}.md": b"" for n in range(1000)} | {f"gates/all/{SHOP}": ledger(1)})
    report = run_import(db, SOURCE)
    assert (report["imported"], len(report["passed_over"])) == (1, 1000)


def test_short_rate_limits_and_server_errors_are_waited_out(db, github, waits):
    reset = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": "0"}
    github.faults = [Response(None, 429, {"retry-after": "7"}), Response(None, 403, reset), None]
    github.faults += [Response("You have exceeded a secondary rate limit.", 403), Response(None, 502)]
    assert run_import(db, SOURCE)["imported"] == 2
    assert waits == [7, 1, 60, pytest.approx(0.9)]


def test_a_long_rate_limit_stops_the_asking(db, github, waits):
    reset = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(time.time()) + 1800)}
    github.faults = [None, None, None, Response(None, 403, reset)]
    report = run_import(db, SOURCE, allow_missing_source=True)
    assert (report["status"], report["files_failed"], len(github.requests), waits) == ("failed", 2, 4, [])
    assert "Import again in 30 minutes" in report["per_file"][SHOP]["error"]


def test_a_file_that_keeps_failing_spares_the_others(db, github, waits):
    github.faults = [None] * 3 + [Response(None, 500)] * 4
    report = run_import(db, SOURCE)
    assert (report["status"], report["imported"]) == ("failed", 1)
    assert "500" in report["per_file"][DOCS]["error"]


@pytest.mark.parametrize(
    ("source", "token", "fault", "cause"),
    [
        (SOURCE, "stale-token", None, "401 Unauthorized"),
        (SOURCE, "", None, "A private repository needs"),
        (SOURCE, "two\nlines", None, "characters that a header cannot"),
        (SOURCE, "“quoted”", None, "characters that a header cannot"),
        (SOURCE + "/absent", TOKEN, None, "404 Not Found"),
        (SOURCE + "@absent", TOKEN, None, "Check the ref"),
        (SOURCE, TOKEN, Response("<html>"), "Check GITHUB_API_URL"),
        (SOURCE, TOKEN, Response(None, 404), "GITHUB_API_URL is http://127.0.0.1:"),
        (SOURCE, TOKEN, JSONResponse({"message": "Protected by SAML"}, 403), 'It says: "Protected by SAML"'),
        (SOURCE + "/caf\udce9", TOKEN, None, "404 Not Found"),
        ("github:acme", TOKEN, None, "not of the form"),
    ],
)
def test_an_unreachable_source_fails_the_run(db, github, monkeypatch, source, token, fault, cause):
    monkeypatch.setenv("GH_ENTERPRISE_TOKEN", token)
    github.faults = [fault]
    report = run_import(db, source)
    assert report["status"] == "failed"
    assert cause in report["error"]
    assert not token or token not in json.dumps(report, ensure_ascii=False)


@pytest.mark.parametrize("url", ["127.0.0.1:1", "ftp://127.0.0.1", "http://", "http://[bad", "http://127.0.0.1:99999"])
def test_a_bad_api_url_is_named(db, github, monkeypatch, url):
    monkeypatch.setenv("GITHUB_API_URL", url)
    assert run_import(db, SOURCE)["error"].startswith("GITHUB_API_URL is not a web address.")


def test_the_token_comes_from_the_other_variable_or_from_gh(db, github, monkeypatch, tmp_path):
    monkeypatch.delenv("GH_ENTERPRISE_TOKEN")
    (tmp_path / "gh").write_text(f'#!/bin/sh\n[ "$*" = "auth token --hostname 127.0.0.1" ] && echo {TOKEN}\n')
    (tmp_path / "gh").chmod(0o755)
    assert run_import(db, SOURCE)["status"] == "completed"
    monkeypatch.setenv("GITHUB_ENTERPRISE_TOKEN", "wrong")
    assert "401" in run_import(db, SOURCE)["error"]


def test_a_token_for_github_com_never_goes_to_an_enterprise_server(db, github, monkeypatch):
    monkeypatch.setenv("GH_TOKEN", "for-another-host")
    assert run_import(db, SOURCE)["status"] == "completed"
    monkeypatch.delenv("GH_ENTERPRISE_TOKEN")
    # The stand-in answers 401 to a wrong token, and 404 to none.
    assert "needs GH_ENTERPRISE_TOKEN" in run_import(db, SOURCE)["error"]
    assert importer._token("api.github.com") == importer._token("api.acme.ghe.com") == "for-another-host"


def test_a_secondary_limit_is_waited_out_for_longer_each_time(db, github, waits):
    github.faults = [Response("You have exceeded a secondary rate limit.", 403)] * 3
    assert "Import again in 4 minutes" in run_import(db, SOURCE)["error"]
    assert waits == [60, 120]
    github.faults = [Response(None, 429, {"retry-after": "5"})] * 4
    assert "Import again in a minute" in run_import(db, SOURCE)["error"]
