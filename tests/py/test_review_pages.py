"""The reviewers' inbox and thread pages."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from playwright.sync_api import expect

from gateledger.client import Gate, NotPermitted
from gateledger.web.text import exact, exact_json
from support.browser import Html
from support.database import ROOT
from support.database import exact_json as parse_exactly
from support.servers import eventually

pytest_plugins = ["support.browser"]


@pytest.fixture
def agent(http):
    class Agent:
        def ask(self, subject="Refund", payload="{}", **details):
            body = httpx.Request("POST", "/", json={"tool_name": "issue_refund", "subject": subject, **details}).content
            content = body[:-1] + f', "payload": {payload}}}'.encode()
            return http.post("/api/agent/tasks/task/requests", content=content).json()["thread_id"]

        def revise(self, thread, revision_id, base, **payload):
            revision = {"revision_id": revision_id, "base_revision_id": base, "request_payload": payload}
            revision |= {"tool_name": "issue_refund", "subject": "Refund"}
            event = {"event_type": f"revision.task.{thread}", "payload": {"revision": revision}}
            answer = http.post("/api/agent/tasks/task/events", json=event)
            assert answer.status_code == 200, answer.text

        def poll(self, thread):
            return http.get("/api/agent/decisions", params={"thread_id": thread}).json()

    return Agent()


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
        page.get_by_role("link", name="Refund 500").click()
        expect(page.locator("#call")).to_contain_text('"amount": 500')
        expect(page.locator("#call .rule")).to_contain_text("100")
        page.get_by_label("Message to the agent").fill("250 at most")
        page.get_by_role("button", name="Request changes").click()
        expect(page.locator(".note")).to_contain_text("250 at most")

        eventually(lambda: len(proposals) == 2)
        page.reload()
        expect(page.locator("#changes del").first).to_have_text("500")
        expect(page.locator("#changes ins").first).to_have_text("250")
        assert refunds == []
        page.get_by_role("button", name="Approve").click()
        running.result(60)
        with pytest.raises(NotPermitted):
            gate.run(issue_refund, {"amount": 250}, thread_id=proposals[0].thread_id)
    assert refunds == [250]

    page.reload()
    expect(page.locator(".timeline")).to_contain_text("approval used")
    page.get_by_role("link", name="in the ledger").click()
    expect(page.locator("h1")).to_have_text("Refund 250")
    (row,) = http.get("/api/v1/gate_decisions?gate=tool_call").json()["gate_decisions"]
    assert (row["surface"], row["decision"], row["recorded_by"]) == ("issue_refund", "approved", "reviewer")
    page.goto(f"/reviews/{agent.ask()}")
    expect(page.locator("#precedent")).to_contain_text("1 approved and 0 rejected")


def test_a_page_opened_before_the_latest_revision_approves_nothing(agent, signed_in):
    thread = agent.ask()
    agent.revise(thread, "second", "original", amount=300)
    signed_in.goto(f"/reviews/{thread}")
    agent.revise(thread, '"é"  +%20', "second", amount=3000)
    signed_in.get_by_label("Message to the agent").fill("Fine by me")
    signed_in.get_by_role("button", name="Approve").click()

    expect(signed_in.get_by_role("alert")).to_contain_text("revised this request since you saw it")
    expect(signed_in.locator("#call")).to_contain_text("3000")
    expect(signed_in.get_by_label("Message to the agent")).to_have_value("Fine by me")
    assert (agent.poll(thread)["status"], agent.poll(thread).get("approval_token")) == ("pending_review", None)
    signed_in.get_by_role("button", name="Reject").click()
    expect(signed_in.locator(".note")).to_contain_text("rejected")


def test_following_every_link_changes_nothing(db, agent, person):
    decided, thread = agent.ask(), agent.ask()
    assert person.submit(f"/reviews/{decided}", revision_id="original", action="approve").status_code == 303
    person.submit(f"/gate_decisions/{db.record({'decided_at': '2025-09-02'})}/feedbacks", verdict="wrong")

    def everything():
        tables = db.rows("select tablename from pg_tables where schemaname = 'gateledger_private'")
        # Sealing and tidying go on in the background.
        watched = [name for (name,) in tables if re.search("review|request|event|token|gate_dec|people|sign_in", name)]
        return {name: db.rows(f"select t::text from gateledger_private.{name} t order by 1") for name in watched}

    before, seen = everything(), set()
    waiting = {"/reviews", f"/reviews/{thread}?action=approve&revision_id=original"}
    while waiting:
        seen.add(link := waiting.pop())
        answer = person.get(link)
        assert (answer.status_code, person.head(link).status_code) == (200, 200), link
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
    signed_in.locator("a.title").click()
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
