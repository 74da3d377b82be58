"""The reviewers' inbox and thread pages."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from gateledger.client import Gate, NotPermitted
from gateledger.web.text import exact, exact_json
from support.browser import Html, Person, follow, press, session
from support.database import ROOT
from support.database import exact_json as parse_exactly
from support.reviewing import fits_its_screen
from support.servers import eventually

pytest_plugins = ["support.browser", "support.reviewing"]

BADGE = re.compile(r'class="badge \w+">([^<]+)')


@pytest.mark.slow
def test_a_refund_is_revised_approved_run_once_and_becomes_precedent(db, server, key, http, agent, signed_in):
    assert db.cli("policy", "apply", ROOT / "examples/policy.toml").returncode == 0
    refunds, proposals, page = [], [], signed_in

    def issue_refund(amount):
        refunds.append(amount)

    def revise(proposal):
        return {"amount": int(re.search(r"\d+", proposal.message)[0])}

    with Gate(server, key) as gate, ThreadPoolExecutor(1) as pool:
        options = {"subject": "Refund {amount}", "on_pending": proposals.append, "on_changes": revise, "timeout": 60}
        running = pool.submit(gate.run, issue_refund, {"amount": 500}, **options)
        eventually(lambda: proposals)
        page.goto("/reviews")
        follow(page.get_by_role("link", name="Refund 500"))
        expect(page.locator("#call")).to_contain_text('"amount": 500')
        expect(page.locator("#call .rule")).to_contain_text("100")
        page.get_by_label("Message to the agent").fill("250 at most")
        press(page, "Request changes")
        expect(page.locator("article.note")).to_contain_text("250 at most")

        eventually(lambda: len(proposals) == 2)
        page.reload()
        expect(page.locator("#changes del").first).to_have_text("500")
        expect(page.locator("#changes ins").first).to_have_text("250")
        assert refunds == []
        press(page, "Approve")
        running.result(60)
        with pytest.raises(NotPermitted):
            gate.run(issue_refund, {"amount": 250}, thread_id=proposals[0].thread_id)
    assert refunds == [250]

    page.reload()
    expect(page.locator(".timeline")).to_contain_text("approval used")
    follow(page.get_by_role("link", name="in the ledger"))
    expect(page.locator("h1")).to_have_text("issue_refund")
    follow(page.get_by_role("link", name="the call and its review"))
    expect(page.locator("h1")).to_have_text("Refund 250")
    assert http.get("/api/v1/gate_decisions?gate=tool_call").status_code == 403
    auditor = {"X-API-Key": db.key("auditor", "audit")}
    (row,) = http.get("/api/v1/gate_decisions?gate=tool_call", headers=auditor).json()["gate_decisions"]
    assert (row["surface"], row["decision"], row["recorded_by"]) == ("issue_refund", "approved", "reviewer")
    page.goto(f"/reviews/{agent.ask()}")
    expect(page.locator("#precedent")).to_contain_text("1 approved and 0 rejected")


def test_a_page_opened_before_the_latest_revision_approves_nothing(agent, signed_in):
    thread = agent.ask()
    agent.revise(thread, "second", "original", amount=300)
    signed_in.goto(f"/reviews/{thread}")
    agent.revise(thread, '"é"  +%20', "second", amount=3000)
    signed_in.get_by_label("Message to the agent").fill("Fine by me")
    press(signed_in, "Approve")

    expect(signed_in.get_by_role("alert")).to_contain_text("revised this request since you saw it")
    expect(signed_in.locator("#call")).to_contain_text("3000")
    expect(signed_in.get_by_label("Message to the agent")).to_have_value("Fine by me")
    assert (agent.poll(thread)["status"], agent.poll(thread).get("approval_token")) == ("pending_review", None)
    press(signed_in, "Reject")
    expect(signed_in.locator(".note")).to_contain_text("rejected")


def test_following_every_link_changes_nothing(db, agent, person):
    decided, thread = agent.ask(), agent.ask()
    assert person.submit(f"/reviews/{decided}", revision_id="original", action="approve").status_code == 303
    person.submit(f"/gate_decisions/{db.record({'decided_at': '2025-09-02'})}/feedbacks", verdict="wrong")

    def everything():
        tables = db.rows("select tablename from pg_tables where schemaname = 'gateledger_private'")
        # Sealing and tidying go on in the background, and admin_events logs each download.
        record = "review|request|task_event|token|gate_dec|people|sign_in"
        watched = [name for (name,) in tables if re.search(record, name)]
        return {name: db.rows(f"select t::text from gateledger_private.{name} t order by 1") for name in watched}

    before, seen = everything(), set()
    waiting = {"/reviews", f"/reviews/{thread}?action=approve&revision_id=original"}
    while waiting:
        seen.add(link := waiting.pop())
        answer, head = (person.request(method, link, follow_redirects=True) for method in ("GET", "HEAD"))
        assert (answer.status_code, head.status_code) == (200, 200), link
        waiting |= {found.partition("#")[0] for found in Html(answer.text).links() if found.startswith("/")} - seen
    assert {f"/reviews/{thread}.json", "/gate_decisions.csv", "/calibration?by=day"} <= seen
    assert person.get("/logout").status_code == 405
    assert everything() == before


def test_nothing_in_a_call_hides(agent, signed_in):
    payload = '{"to\\u200b": "a' + " " * 300 + 'DROP", "amount": 300.0000000000000000001, "as_text": "300"}'
    thread = agent.ask("Pay \u202e001" + " " * 300 + "twice", payload, preview="<b>one</b>" + "\n" * 90 + "two")
    signed_in.set_viewport_size({"width": 360, "height": 740})
    signed_in.goto("/reviews")
    expect(signed_in.locator("a.title")).to_have_text("Pay U+202E001300 spacestwice")
    follow(signed_in.locator("a.title"))
    expect(signed_in.locator("h1 .unseen")).to_have_text(["U+202E", "300 spaces"])
    expect(signed_in.locator("#call pre")).to_have_text(
        '{ "toU+200B": "a300 spacesDROP", "amount": 300.0000000000000000001, "as_text": "300" }'
    )
    expect(signed_in.locator("figure pre")).to_have_text("<b>one</b>90 line breaks two")
    assert signed_in.evaluate("document.documentElement.scrollWidth") == 360

    with signed_in.expect_download() as download:
        signed_in.get_by_role("link", name="Download JSON").click()
    assert download.value.suggested_filename == f"{thread}.json"
    assert parse_exactly(download.value.path().read_text())["payload"] == parse_exactly(payload)


def test_odd_spaces_and_escapes_are_drawn_exactly():
    assert Html(exact("a\u00a0b\u3164c\ufe0f ❤️\U000e0041")).text == "aU+00A0bU+3164cU+FE0F ❤️U+E0041"
    assert exact("a  b") == 'a<span class="spaces">  </span>b'
    assert exact_json(r'"<\n\\n\""') == r'<span class="string">&#34;&lt;\n<br>\\n\&#34;&#34;</span>'


def test_the_inbox_puts_the_urgent_first_and_an_expired_thread_is_closed(db, agent, person):
    low, high, soon = agent.ask(risk_level="low"), agent.ask(risk_level="high"), agent.ask(expires_in=600)
    assert Html(person.get("/reviews").text).links("title") == [f"/reviews/{thread}" for thread in (soon, high, low)]

    assert person.submit(f"/reviews/{low}", revision_id="original", action="request_changes").status_code == 422
    db.rows("update gateledger_private.review_threads set expires_at = now() where id = %s", soon)
    refused = person.submit(f"/reviews/{soon}", revision_id="original", action="approve", message="as typed")
    assert (refused.status_code, "it expired" in refused.text, "as typed" in refused.text) == (409, True, True)
    assert Html(person.get("/reviews?closed=true").text).links("title") == [f"/reviews/{soon}"]
    assert person.get("/reviews/THR-0").status_code == person.get("/reviews/THR-0.json").status_code == 404


def test_an_edit_reads_as_a_diff_and_a_revision_as_what_changed_since_it_was_seen(agent, screen):
    source = [f"{' ' * 32}line({n})" for n in range(136)]
    edit = {"old_string": "\n".join(source), "new_string": "\n".join(source).replace("(70)", "(70, force=True)")}
    screen.goto(f"/reviews/{agent.ask('Edit', edit | {'file_path': '/srv/app/a.py'}, 'Edit')}")
    expect(screen.locator("#call dt")).to_have_text(["file_path", "old_string → new_string"])
    expect(screen.locator("#call :is(del, ins)")).to_have_text(["line(70)", "line(70, force=True)"])
    expect(screen.locator("#call [data-line]:visible")).to_have_count(8)
    expect(screen.locator("#call .unseen:visible")).to_have_count(0)
    screen.get_by_text("67 unchanged lines").click()
    expect(screen.locator("#call [data-line]:visible")).to_have_count(75)
    screen.get_by_text("The exact JSON").click()
    expect(screen.locator("#call pre")).to_be_visible()
    assert fits_its_screen(screen)

    thread = agent.ask("Refund", {"content": "one\ntwo\nthree"})
    screen.goto(f"/reviews/{thread}")
    agent.revise(thread, "second", "original", content="ONE\ntwo\nthree")
    agent.revise(thread, "third", "second", content="ONE\ntwo\nTHREE")
    for _ in range(2):
        screen.reload()
        expect(screen.locator("#changes h2")).to_contain_text("since original")
        expect(screen.locator("#changes ins")).to_have_text(["ONE", "THREE"])
    follow(screen.locator("#changes").get_by_role("link", name="second"))
    expect(screen.locator("#changes ins")).to_have_text(["THREE"])


def test_the_second_of_two_reviewers_is_shown_the_firsts_answer_and_keeps_the_draft(db, server, agent, phone):
    thread = agent.ask()
    phone.goto(f"/reviews/{thread}")
    with Person(server, session(db, "ann")) as ann:
        ann.submit(f"/reviews/{thread}", revision_id="original", action="request_changes", message="100 at most")
    phone.get_by_label("Message to the agent").fill("20 at most")
    press(phone, "Request changes")
    expect(phone.get_by_role("alert")).to_contain_text("100 at most")
    expect(phone.get_by_label("Message to the agent")).to_have_value("20 at most")
    assert agent.poll(thread)["message"] == "100 at most"

    press(phone, "Comment")
    expect(phone.get_by_role("status")).to_have_text("Your comment was sent.")
    assert "20 at most" in json.dumps(agent.poll(thread))


def test_a_page_says_who_decided_and_whether_the_call_ran(db, agent, person):
    threads = {name: agent.ask(name, {"case": name}) for name in ("waits", "used", "ran", "failed", "lapsed")}
    for thread in threads.values():
        person.submit(f"/reviews/{thread}", revision_id="original", action="approve")
    for name in ("used", "ran", "failed"):
        agent.spend(threads[name])
    agent.log(threads["ran"], "tool.succeeded", thread_id=threads["ran"])
    agent.log(threads["failed"], "tool.failed", thread_id=threads["failed"])
    db.rows("update gateledger_private.review_threads set approval_expires_at = now() where id = %s", threads["lapsed"])

    badges = ["approved, not yet run", "approved and used", "ran", "ran and failed", "never ran"]
    for thread, badge in zip(threads.values(), badges, strict=True):
        page = person.get(f"/reviews/{thread}").text
        assert (BADGE.search(page)[1], "approved by reviewer" in page) == (badge, True)
    assert sorted(BADGE.findall(person.get("/reviews?closed=true").text)) == sorted(badges)


def test_a_page_warns_of_an_earlier_rejection_and_of_a_policy_that_now_rejects(db, agent, person, phone):
    first = agent.ask("Refund order 7", {"amount": 500})
    person.submit(f"/reviews/{first}", revision_id="original", action="reject", message="Not this customer")
    other, again = agent.ask("Refund order 7", {"amount": 501}), agent.ask("Refund order 7", {"amount": 500})
    assert "rejected before" not in person.get(f"/reviews/{other}").text
    phone.goto(f"/reviews/{again}")
    expect(phone.locator(".alert")).to_contain_text(re.compile("rejected before, by reviewer .* Not this customer"))

    db.rows("select gateledger.apply_policy(%s)", {"tools": {"issue_refund": {"default": "reject"}}})
    press(phone, "Approve")
    expect(phone.locator("main")).to_contain_text("The policy now in force rejects this call")
    expect(phone.get_by_role("button", name="Approve")).to_have_count(0)
    assert (agent.poll(again)["status"], fits_its_screen(phone)) == ("pending_review", True)


def test_a_revision_to_ten_thousand_keys_under_a_long_one_can_be_rejected(agent, person):
    thread = agent.ask("Refund", {"k" * 30_000: {}})
    agent.revise(thread, "wide", "original", **{"k" * 30_000: {f"key {n}": n for n in range(10_000)}})
    for path in (f"/reviews/{thread}", f"/reviews/{thread}.json", "/reviews"):
        answer = person.get(path)
        assert (answer.status_code, len(answer.content) < 2_000_000) == (200, True)
    assert person.submit(f"/reviews/{thread}", revision_id="wide", action="reject").status_code == 303


def test_a_page_shows_verdicts_on_the_most_similar_calls_beyond_the_latest(agent, person):
    subjects = ["Refund a cracked teapot", *(f"Credit late delivery {n}" for n in range(6))]
    for subject in subjects:
        person.submit(f"/reviews/{agent.ask(subject, {'for': subject})}", revision_id="original", action="reject")
    page = Html(person.get(f"/reviews/{agent.ask('A teapot arrived cracked')}").text).text
    similar, _, latest = page.partition("Most similar calls")[2].partition("Latest verdicts")
    assert ([s for s in subjects if s in similar], [s for s in subjects if s in latest]) == (subjects[:1], subjects[2:])


def test_a_page_says_which_text_stands_for_a_secret(db, agent, person):
    db.rows("select gateledger.apply_policy(%s)", {"redact": ["password"], "tools": {}})
    thread = agent.ask("Sign in", {"password": "a made-up secret", "command": "[redacted:00000000]"})
    page = Html(person.get(f"/reviews/{thread}").text).text
    marker = db.value("select marker from gateledger_private.approval_requests")
    assert (f"{marker} stands for one" in page, "a made-up secret" in page) == (True, False)
