"""The Activity page, and the administration that it shows."""

import csv
import getpass
import io

import pytest
from playwright.sync_api import expect

from support.browser import Html, Person, follow, press, session
from support.database import run

pytest_plugins = ["support.browser", "support.reviewing"]

HOSTILE = '=HYPERLINK("x")<script>alert(1)</script>'


def ask(db, tool, subject, count=1):
    query = "select gateledger.request_decision('task-' || n, %s, %s, '{\"n\": 1}') from generate_series(1, %s) n"
    return db.rows(query, tool, subject, count)[0][0]


def table(response):
    assert response.headers["content-type"].startswith("text/csv")
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


@pytest.fixture(autouse=True)
def policy(db):
    db.rows("select gateledger.apply_policy(%s)", {"tools": {"read_file": {"default": "allow"}}})


def test_a_person_filters_pages_and_downloads_on_a_phone(db, signed_in):
    ask(db, "deploy", HOSTILE)
    ask(db, "read_file", "Read a file", 60)
    page = signed_in
    page.set_viewport_size({"width": 375, "height": 800})
    page.goto("/reviews")
    follow(page.get_by_role("link", name="Activity"))
    expect(page.locator("tbody tr")).to_have_count(50)
    expect(page.get_by_role("link", name="Administration")).to_have_count(0)
    follow(page.get_by_role("link", name="Older"))
    expect(page.locator("tbody tr")).to_have_count(11)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

    page.get_by_label("Status").select_option("pending_review")
    press(page, "Filter")
    expect(page.locator("tbody .title")).to_have_text([HOSTILE])
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    (row,) = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert (row["subject"], row["status"], row["ran"]) == (f"'{HOSTILE}", "pending_review", "false")


def test_each_filter_narrows_the_list_and_a_download_has_every_row(db, person):
    ask(db, "read_file", "Read a file", 1001)
    thread = ask(db, "deploy", "Ship Café")
    with db.connection.transaction():
        db.rows("select gateledger_app.viewer(%s)", person.token)
        db.rows("select gateledger.review_thread(%s, %s, 'approve')", thread["thread_id"], thread["revision_id"])

    assert [int(row["id"]) for row in table(person.get("/activity.csv"))] == list(range(1002, 0, -1))
    for narrowed in ("query=CAFÉ", "tool=DEPLOY", "status=approved", "person=Reviewer", "task=task-1&tool=deploy&to="):
        assert [row["approved_by"] for row in table(person.get(f"/activity.csv?{narrowed}"))] == ["reviewer"]
    for empty in ("agent=nobody", "tool=dep", "to=2001-01-01", "from=2999-01-01"):
        assert "Nothing matches" in person.get(f"/activity?{empty}").text
    for wrong, named in [
        ("from=soon", "soon"),
        ("status=maybe", "maybe"),
        ("tol=x", "tol"),
        ("tool=a&tool=b", "twice"),
    ]:
        refused = person.get(f"/activity?{wrong}")
        assert (refused.status_code, named in Html(refused.text).text) == (422, True)


def test_a_request_is_found_by_its_answers_its_thread_and_its_payload(db, server, agent, person):
    db.rows("select gateledger.apply_policy(%s)", {"tools": {"issue_refund": {"default": "review", "approvals": 2}}})
    voted, changed = agent.ask(payload={"note": 'Said "Été"'}), agent.ask()
    person.submit(f"/reviews/{voted}", action="approve", revision_id="original")
    with Person(server, session(db, "Bob")) as bob:
        bob.submit(f"/reviews/{changed}", action="request_changes", revision_id="original", message="Less")

    def found(**filters):
        return [row["thread_id"] for row in table(person.get("/activity.csv", params=filters))]

    assert found(person="reviewer") == found(query=voted) == found(query='said "été') == [voted]
    assert found(person="bob") == found(query=changed[2:]) == [changed]
    assert (found(agent="Agent"), found(agent="agen")) == ([changed, voted], [])
    db.rows("update gateledger_private.review_threads set waited_until = now()")
    said = Html(person.get("/activity").text).text
    assert all(words in said for words in ("reviewer voted for it", "Bob asked for changes", "nobody waits"))


def test_a_search_reads_only_so_much_for_one_page_and_says_so(db, person):
    db.rows(
        "select gateledger.request_decision('task', 'read_file', 'Read', jsonb_build_object('text', %s || n || '.'))"
        " from generate_series(1, 45) n",
        "a " * 200_000,
    )
    first = Html(person.get("/activity?query=a 1.").text)
    assert ("found nothing so far" in first.text, first.links("title")) == (True, [])
    assert Html(person.get(first.links("button")[-1]).text).links("title") == ["/activity/1"]
    assert [row["id"] for row in table(person.get("/activity.csv?query=a 1."))] == ["1"]

    assert 'a 1."' in Html(person.get("/activity/1").text).text
    assert person.get("/activity/1.json").json()["payload"] == {"text": "a " * 200_000 + "1."}
    assert person.get("/activity/46").status_code == 404


def test_a_row_says_that_a_call_failed_and_that_a_standing_approval_allowed_it(db, agent, person):
    db.rows("select gateledger.apply_policy(%s)", {"tools": {"issue_refund": {"standing_for": 900}}})
    thread = agent.ask()
    person.submit(f"/reviews/{thread}", action="approve", revision_id="original", standing_for="900")
    agent.spend(thread)
    agent.log(thread, "tool.failed", thread_id=thread)
    assert agent.request()["status"] == "allow"

    standing, failed = (Html(row).text for row in person.get("/activity").text.split('<td class="verdict">')[1:])
    assert standing.split()[:4] == ["standing", "approval", "by", "reviewer"]
    assert "ran and failed" in failed
    assert [row["outcome"] for row in table(person.get("/activity.csv"))] == ["", "failed"]


def test_only_admins_see_the_administration_with_who_did_it(db, server, person, monkeypatch):
    monkeypatch.setattr(getpass, "getuser", lambda: "josé")
    key = run("key", "create", "ci", "--scope", "audit", "--database-url", db.owner_url).stdout.strip()
    assert {person.get(f"/activity/administration{end}").status_code for end in ("", ".csv")} == {403}

    with Person(server, session(db, "Ada", admin=True)) as admin:
        admin.submit("/people", action="disable", name="reviewer")
        page = admin.get("/activity/administration").text
        rows = {row["action"]: row for row in table(admin.get("/activity/administration.csv"))}
        assert [row["action"] for row in table(admin.get("/activity/administration.csv?actor=ada"))] == [
            "page.downloaded",
            "person.disabled",
        ]
    assert "OS user jos%C3%A9 (self-declared)" in Html(page).text
    assert key not in page
    assert (rows["key.created"]["subject"], rows["key.created"]["login"]) == ("ci", "gateledger_owner")
    assert (rows["person.disabled"]["person"], rows["person.disabled"]["self_declared_os_user"]) == ("Ada", "")
