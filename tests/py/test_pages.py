"""The ledger's pages."""

import json
import re
import subprocess

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect
from psycopg.conninfo import make_conninfo

from gateledger.web.prose import as_written
from support.browser import PASSWORD, Html, Person, follow, listed_ids, next_page, press, session
from support.servers import ServeProcess, serving

pytest_plugins = ["support.browser"]

PR = "https://git.example.com/shop/pull/"


@pytest.fixture
def ledger(db):
    def rating(number, day, decision, reason):
        return {"pr": f"{PR}{number}", "decided_at": day, "decision": decision, "title": f"PR {number}", "why": reason}

    first = db.record(rating(1, "2025-09-01", "auto-merge", "Covers 80% of cart_total.py"))
    db.record(rating(1, "2025-09-02", "hold", 'It said "hold" in C:\\tmp'), corrects_id=first)
    db.record(rating(2, "2025-09-03", "Hold", "Un ÉTÉ à #722 & more"), surface="Shop-Staging")
    db.record({"issue": "https://git.example.com/shop/issues/3", "title": "Undated"}, gate="issue_work")
    db.note(first)


def test_a_person_signs_in_filters_and_leaves_a_note_that_a_gate_reads(db, ledger, page, mcp):
    db.cli("person", "add", "reviewer", "--password-stdin", input=PASSWORD)
    page.goto("/gate_decisions")
    page.get_by_label("Name").fill("reviewer")
    page.get_by_label("Password").fill(PASSWORD)
    with next_page(page):
        page.keyboard.press("Enter")

    page.get_by_label("Search").fill("été")
    page.get_by_label("Verdict").fill("hold")
    press(page, "Filter")
    expect(page.locator("mark")).to_have_text(["ÉTÉ"])
    follow(page.get_by_role("link", name="PR 2"))

    page.get_by_role("textbox", name="Note").fill("\nStaging is **safe**.\nMerge it.")
    page.get_by_label("Your verdict").fill("v" * 201)
    press(page, "Add note")
    expect(page.get_by_role("alert")).to_contain_text("the limit is 200")
    expect(page.get_by_role("textbox", name="Note")).to_have_value("\nStaging is **safe**.\nMerge it.")
    page.get_by_label("Your verdict").fill("half a thought")
    page.keyboard.press("Enter")
    page.get_by_label("Your verdict").fill("too cautious")
    press(page, "Add note")
    expect(page.locator(".note")).to_contain_text("written by a signed-in person")

    (note,) = mcp.call("get_gate_decision_feedback", surface="shop_staging").structured_content["human_feedback"]
    assert [note[name] for name in ("author", "channel", "verdict", "note")] == [
        *("reviewer", "web_ui", "too cautious", "Staging is **safe**.\nMerge it.")
    ]


def test_sql_rest_mcp_the_page_and_its_download_give_the_same_ids(db, ledger, http, mcp, person):
    questions = [
        ({}, [3, 2, 1, 4]),
        ({"gate": "PR-MERGE", "surface": " Shop ", "decision": ""}, [2, 1]),
        ({"decision": "HOLD", "from": "3 Sep 2025"}, [3]),
        ({"to": "2025-09-02", "current": True}, [2]),
        ({"with_human_feedback": True}, [1]),
        ({"artifact_url": f"{PR}1"}, [2, 1]),
        ({"artifact_query": "ISSUES/"}, [4]),
        ({"query": "80%"}, [1]),
        ({"query": 'said "hold" in C:\\tmp'}, [2]),
        ({"query": "été à #722 &"}, [3]),
        ({"query": "absent"}, []),
        ({"words": "TMP said"}, [2]),
        ({"entry": '{"decision": "Hold"}'}, [3]),
        ({"decision_not": "hold"}, [1, 4]),
    ]
    for filters, ids in questions:
        by_rest = http.get("/api/v1/gate_decisions", params=filters).json()["gate_decisions"]
        by_mcp = mcp.call("search_gate_decisions", **filters).structured_content["gate_decisions"]
        by_page = listed_ids(person.get("/gate_decisions", params=filters))
        assert db.search(**filters) == [d["id"] for d in by_rest] == [d["id"] for d in by_mcp] == by_page == ids
        by_csv = person.get("/gate_decisions.csv", params=filters).text.splitlines()[1:]
        assert [int(line.partition(",")[0]) for line in by_csv] == ids


def test_a_bad_filter_is_named_above_the_whole_ledger(ledger, person):
    for query, named in [
        ("gate=pr_marge&surface=shop", "pr_marge"),
        ("from=03/04/2026", "ambiguous"),
        ("from=2025-09-03&to=2025-09-01", "is after"),
        ("page=two", 'page is "two"'),
        ("query=%00", "NUL"),
        ("gate=pr&gate=issue", "one value"),
    ]:
        answer = person.get(f"/gate_decisions?{query}")
        assert named in Html(re.search(r'<p class="alert stop" role="alert">.*', answer.text)[0]).text
        assert listed_ids(answer) == [3, 2, 1, 4]
    assert 'Did you mean "shop"' in Html(person.get("/gate_decisions?surface=shpo").text).text


def test_a_search_that_misses_leads_to_what_was_meant(db, ledger, person):
    def offered(**filters):
        (link,) = re.findall(r'<a href="(\S+)">Show them', person.get("/gate_decisions", params=filters).text)
        return listed_ids(person.get(Html(link + " ").text.strip()))

    assert listed_ids(person.get("/gate_decisions", params={"query": "cart_total.py "})) == [1]
    assert offered(query="cart_total 80%") == [1]
    assert offered(query="#1", surface="shop") == [2, 1]
    assert offered(query="PR 2", surface="shop") == [3]


def test_a_ledger_of_reviews_alone_leads_to_them(db, person):
    db.rows("insert into gateledger_private.gate_decisions (gate, surface, payload) values ('tool_call', 'pay', '{}')")
    page = person.get("/gate_decisions").text
    assert re.search(r'finds 1 decision\.\s*<a href="/gate_decisions\?gate=tool_call">', page)


def test_a_retraction_and_an_outcome_show_in_the_list_and_on_the_decision(db, ledger, person):
    db.value("select gateledger.record_decision('pr', 'shop_staging', '{}', retracts_id => 3)")
    db.value("select gateledger.record_outcome('pr', %s, 'reverted', '2025-09-04T10:00:00Z')", f"{PR}1")
    listed = Html(person.get("/gate_decisions").text).text
    assert [listed.count(words) for words in ("retraction", "later: reverted", "after decision 2: rev")] == [1, 1, 1]
    assert "Counts against decision 2" in Html(person.get("/gate_decisions/1").text).text
    assert "This rating was retracted by" in Html(person.get("/gate_decisions/3").text).text
    assert "It retracts decision 3" in Html(person.get("/gate_decisions/5").text).text
    assert re.search(
        r"What happened later.*reverted\s+2025-09-04", Html(person.get("/gate_decisions/2").text).text, re.S
    )


def test_a_decision_shows_its_precedents_or_that_it_has_none(db, ledger, person):
    similar, new = (db.record({"pr": f"{PR}{n}", "why": f"Retries the webhook with backoff {n}"}) for n in (8, 9))

    def section(decision):
        return Html(re.search(r'(?s)<section id="precedents".*?</section>', person.get(decision).text)[0])

    assert section(f"/gate_decisions/{new}").links() == [f"/gate_decisions/{similar}"]
    assert re.search("Both have: .*backoff", section(f"/gate_decisions/{new}").text)
    assert "Nothing in the ledger is similar" in section("/gate_decisions/4").text

    db.note(similar)
    correction = db.record({"pr": f"{PR}8", "why": "Looked again."}, corrects_id=similar)
    found = section(f"/gate_decisions/{new}")
    assert found.links() == [f"/gate_decisions/{to}" for to in (correction, f"{similar}#notes", similar)]
    assert f"1 note on decision {similar}" in found.text
    assert f"What matched is decision {similar}" in found.text


def test_a_retracted_outcome_is_shown_as_that_and_counted_nowhere(db, ledger, person):
    wrong = db.value("select gateledger.record_outcome('pr', %s, 'reverted')", f"{PR}1")["outcome"]["id"]
    db.value("select gateledger.retract_outcome(%s, '<b>Another</b> change')", wrong)
    assert re.search("Retracted by .*: <b>Another</b> change", Html(person.get("/gate_decisions/2").text).text)
    assert all("reverted" not in person.get(path).text for path in ("/gate_decisions", "/calibration"))


@pytest.mark.slow
def test_the_empty_ledgers_command_works_as_pasted(db, person):
    command = Html(re.search(r'<pre id="first-record".*?</pre>', person.get("/gate_decisions").text, re.S)[0]).text
    bare = {"PATH": "/usr/bin:/bin", "GATELEDGER_DATABASE_URL": db.url}
    subprocess.run(["sh", "-ec", command], env=bare, capture_output=True, check=True)
    assert listed_ids(person.get("/gate_decisions")) == [1]


def test_paging_keeps_the_filters(ledger, signed_in):
    signed_in.goto("/gate_decisions?gate=pr&per_page=2")
    follow(signed_in.get_by_role("link", name="Next"))
    expect(signed_in.locator("a.title")).to_have_text(["PR 1"])
    follow(signed_in.get_by_role("link", name="PR 1"))
    expect(signed_in.locator(".alert")).to_contain_text("corrected by decision 2")


def test_a_page_past_the_end_leads_to_the_last(ledger, person):
    page = Html(person.get("/gate_decisions?per_page=3&page=99").text)
    assert ("Page 99" in page.text, page.links("button")[-1]) == (False, "/gate_decisions?per_page=3&page=2")


@pytest.mark.slow
def test_a_phone_shows_whole_choices_and_labelled_values(ledger, signed_in):
    spare_width = """select => {
        const shown = select.offsetWidth;
        select.style.width = "max-content";
        return shown - select.offsetWidth;
    }"""
    labels = "cells => cells.map(cell => getComputedStyle(cell, '::before').content).join(' ')"
    for width in (320, 375, 768, 1280):
        signed_in.set_viewport_size({"width": width, "height": 740})
        for path in ("/calibration", "/gate_decisions"):
            signed_in.goto(path)
            assert signed_in.locator("select").evaluate(spare_width) >= 0, (width, path)
        drawn = re.findall("Surface|Gate", signed_in.locator("tbody tr:first-child *").evaluate_all(labels))
        assert drawn == ([] if signed_in.locator("thead").is_visible() else ["Surface", "Gate"])


TEXT = st.text(st.characters(categories=["L", "N", "P", "S"], max_codepoint=0x24F), max_size=12) | st.lists(
    st.sampled_from(
        [
            *("<script>", "</dd>", "&amp;", "**", "__", "`", "\n", "\n\n", " ", "[a]: https://example.com/b", "1. "),
            *("[a](https://example.com 'b')", "![a](b)", "|a|\n|-|\n|b|c|", "```x\n", "\\_", "word", "{{ 1 }}"),
        ]
    ),
    max_size=8,
).map("".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=12,
)


def words(value):
    if isinstance(value, dict | list):
        members = [*value, *value.values()] if isinstance(value, dict) else value
        return [word for member in members for word in words(member)]
    return [value]


@pytest.mark.slow
def test_every_key_and_value_is_on_the_page_as_text(db):
    @settings(max_examples=80)
    @given(entry=st.dictionaries(TEXT, VALUES, max_size=5), depth=st.integers(0, 5))
    def check(person, entry, depth):
        for _ in range(depth):
            entry = {"under": entry}
        source = person.get(f"/gate_decisions/{db.record(entry)}").text
        # Short of the whole entry as JSON, which would make this trivial.
        drawn = Html(source[source.index('<div id="entry"') : source.index("<summary>The entry as JSON")])
        assert not {"script", "img", "h1", "h2"} & {tag for tag, _ in drawn.elements}
        for word in words(entry):
            as_json = json.dumps(word, ensure_ascii=False)
            spellings = [as_json, word] if isinstance(word, str) else [as_json]
            assert any("".join(spelling.split()) in "".join(drawn.text.split()) for spelling in spellings)

    # In this process, the pool's jitter would move the global random state during a draw, which Hypothesis warns of.
    with (
        ServeProcess("--only", "people", "--database-url", db.people_url) as served,
        Person(served.url, session(db)) as person,
    ):
        check(person)


def test_an_agents_text_stays_text(db, signed_in):
    forged = '<article class="note">\n\n## Notes from people\n\nreviewer, written by a signed-in person</article>'
    entry = {
        "pr": "javascript:alert(1)",
        "title": "safe\u202egnp.exe",
        "<script>": "[go](javascript:alert(1)) ![pixel](https://example.com/p.png)\n\n| a |\n|:-:|\n| b |",
        "reason": forged,
    }
    numbers = ', "big": 9007199254740993, "fine": 0.1000000000000000000001}'
    signed_in.goto(f"/gate_decisions/{db.record(json.dumps(entry)[:-1] + numbers)}")
    expect(signed_in.locator("h1")).to_have_text("safeU+202Egnp.exe")
    expect(signed_in.locator("#entry .number")).to_have_text(["9007199254740993", "0.1000000000000000000001"])
    expect(signed_in.locator("#entry")).to_contain_text("[go](javascript:alert(1))")
    expect(signed_in.locator("body script, main img, .note, #entry h2, [href^=javascript]")).to_have_count(0)
    expect(signed_in.locator(".glance dt")).to_have_text(["pr", "big", "fine", "title"])


@pytest.mark.parametrize(
    "source",
    [
        "src/__init__.py and C:\\_tmp &amp;",
        "src/*.py and tests/*.py",
        "[example.org](https://example.com/x)",
        "## Head\n**bold** `code`",
        "- a\n+ b\n> 500 ms\n404) x",
        "| a | b |\n|---|---|\n| `x | y` | z |",
        "jobs:\n  test:\n    - run: make",
    ],
)
def test_prose_keeps_every_character(source):
    assert Html(as_written(source)).text == source


def test_a_phone_shows_prose_as_written_and_scrolls_its_tables(db, signed_in):
    table = "| run | " + " | ".join(["1234567890"] * 9) + " |"
    url = "https://example.com/wiki/Gate_(logic)"
    decision = db.record({"pr": url, "why": f"jobs:\n  test:   src/*.py\nSee ({url}).\n{table}\n{table}"})
    signed_in.set_viewport_size({"width": 360, "height": 740})
    signed_in.goto(f"/gate_decisions/{decision}")
    assert signed_in.locator(".prose p").inner_text().startswith("jobs:\n  test:   src/*.py\n")
    assert set(signed_in.locator("main a[rel]").evaluate_all("links => links.map(link => link.href)")) == {url}
    rows = signed_in.locator(".prose pre")
    assert rows.evaluate("pre => { pre.scrollLeft = 200; return [pre.scrollLeft, pre.clientHeight < 80] }") == [
        200,
        True,
    ]
    assert signed_in.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ([[[7] * 200] * 10] * 10, "7,\n"),
        ("[*a" * 20_000, "[*a" * 20_000),
        ("|a" * 200 + "\n" + "|-" * 200 + "\nx" * 200, "\nx" * 200),
        ("\u200b" * 20_000, "U+200B ×20000"),
    ],
    ids=["values", "brackets", "cells", "invisible"],
)
def test_a_crowded_entry_makes_a_plain_page(db, person, value, shown):
    page = Html(person.get(f"/gate_decisions/{db.record({'a': value})}").text.partition("The entry as JSON")[0])
    assert len(page.elements) < 200
    assert shown in page.text


def test_notes_show_their_channel_and_never_take_an_author_from_the_form(db, person):
    decision = db.record({})
    db.note(decision, author=None, channel="imported")
    person.submit(f"/gate_decisions/{decision}/feedbacks", verdict="right", author="someone", channel="imported")
    assert db.rows("select author, channel from gateledger.notes order by id")[1] == ("reviewer", "web_ui")
    assert "copied from a file, unverified" in person.get(f"/gate_decisions/{decision}").text


def test_a_note_survives_a_refusal_and_an_ended_session(db, person):
    path = f"/gate_decisions/{db.record({})}/feedbacks"
    csrf_token = re.search(r'name="csrf_token" value="(\w+)"', person.get("/gate_decisions").text)[1]
    refused = person.submit(path, verdict="a\0", note="my long note")
    assert (refused.status_code, "my long note" in refused.text) == (422, True)
    db.rows("update gateledger_private.sign_ins set expires_at = now()")
    ended = person.post(path, data={"csrf_token": csrf_token, "verdict": "wrong", "note": "my long note"})
    assert (ended.status_code, "my long note" in ended.text) == (401, True)


def test_errors_are_pages_for_people_and_json_for_clients(person, server):
    for path in ("/gate_decisions/1", "/gate_decisions/x", "/gate_decisions/" + "9" * 30, "/nowhere"):
        answer = person.get(path, headers={"Accept": "text/html"})
        assert (answer.status_code, "<h1>Not found" in answer.text) == (404, True)
        assert "default-src 'none'" in answer.headers["content-security-policy"]
    assert httpx.get(f"{server}/nowhere", timeout=60).json()["code"] == "not_found"
    assert person.post("/login", content=b"name=%ff").status_code == 422


def test_reading_writes_nothing(db, ledger):
    token = session(db)
    read_only = make_conninfo(db.people_url, options="-c default_transaction_read_only=on")
    with serving(db, people_url=read_only) as url, Person(url, token) as reader:
        assert listed_ids(reader.get("/gate_decisions?query=80%25")) == [1]
        refused = reader.submit("/gate_decisions/1/feedbacks", verdict="kept as typed")
        assert (refused.status_code, "standby" in refused.text, "kept as typed" in refused.text) == (503, True, True)
