"""Pages say that a call was erased, and each download is logged."""

import csv

import pytest

from support.approvals import ask, review, revision_event
from support.browser import Html

pytest_plugins = ["support.browser"]


@pytest.fixture
def thread_id(db, http):
    asked = ask(http, subject="Refund quokka")
    review(db, asked["thread_id"], "request_changes", "Less quokka")
    http.post("/api/agent/tasks/task.1/events", json=revision_event(asked, "r2", {"amount": 5})).raise_for_status()
    review(db, asked["thread_id"], "approve", "Fine, quokka")
    return asked["thread_id"]


def test_no_page_takes_an_erased_call_for_an_empty_one(db, person, thread_id):
    db.rows("select gateledger.erase('Pasted', 1)")
    for path, said in [
        (f"/reviews/{thread_id}", "This call was erased."),
        (f"/reviews/{thread_id}", "Any message was erased."),
        (f"/reviews/{thread_id}?since=original", "This call was erased."),
        ("/activity", "This call was erased."),
        ("/activity/1", "This call was erased."),
        ("/tasks/1", "erased"),
        ("/gate_decisions/1", "[erased]"),
    ]:
        text = Html(person.get(path).raise_for_status().text).text
        assert said in text, path
        assert [wrong for wrong in ("quokka", "does not keep", "are the same") if wrong in text] == [], path
    assert [row["erased"] for row in csv.DictReader(person.get("/activity.csv").text.splitlines())] == ["true"] * 2


def test_downloads_are_logged_without_their_filters(db, person, thread_id):
    paths = ["/activity.csv", "/activity/1.json", f"/reviews/{thread_id}.json", "/gate_decisions.csv"]
    for path in ("/activity", *paths):
        person.get(path, params={"query": "quokka"}).raise_for_status()
    logged = (
        "select subject, details from gateledger.admin_events where action = 'page.downloaded' and person is not null"
    )
    assert db.rows(f"{logged} order by id") == [(path, {}) for path in paths]
