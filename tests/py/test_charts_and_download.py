"""The calibration page, and the list as CSV."""

import csv
import io
import re

from playwright.sync_api import expect

from support.browser import Html, follow, listed_ids, next_page

pytest_plugins = ["support.browser"]


def rate(db, day, decision, **options):
    return db.record({"pr": "https://git.example.com/pull/1", "decided_at": day, "decision": decision}, **options)


def opened_marks(person, path):
    """What each mark of the charts counts, having checked that its link lists as many."""
    marks = re.findall(r'<a href="(\S+)">\s*<title>(?:.*: )?(\d+)', person.get(path).text)
    for link, count in marks:
        assert len(listed_ids(person.get(Html(link + " ").text.strip()))) == int(count)
    return [int(count) for _, count in marks]


def test_each_bar_and_mark_leads_to_the_ratings_that_it_counts(db, person, signed_in):
    wrong = rate(db, "2025-09-01", "auto-merge")
    correction = rate(db, "2025-09-07", "hold", corrects_id=wrong)
    rate(db, "2025-09-03", "HOLD")
    rate(db, "2025-09-08", "auto-merge")
    rate(db, "2025-09-08", "<b>&", surface="<i>")
    db.note(wrong)
    db.note(wrong)
    db.value("select gateledger.record_decision('pr', 'shop', '{}', retracts_id => %s)", rate(db, "2025-09-02", "hold"))

    for unit in ("day", "week", "month"):
        assert sum(opened_marks(person, f"/calibration?by={unit}")) == 5

    signed_in.goto("/calibration")
    chart = signed_in.get_by_role("region", name="shop, pr_merge")
    expect(chart).to_contain_text("3 ratings · 2 corrected or retracted")
    expect(signed_in.locator("main b, h2 i")).to_have_count(0)
    follow(chart.locator("rect.wait"))
    expect(signed_in.locator("a.title")).to_have_text([f"Decision {correction}", "Decision 3"])


def test_what_is_not_charted_is_named(db, person):
    assert "Nothing to chart" in person.get("/calibration").text
    for day in ("2025-09-01", "2001-01-01", "2999-01-01", None):
        rate(db, day, "hold")
    page = Html(person.get("/calibration").text)
    assert all(words in page.text for words in ("to 2025-09-07", "1 undated rating", "in the future"))
    assert "/calibration?to=2001-01-01" in page.links()
    assert 'Did you mean "shop"' in Html(person.get("/calibration?surface=shpo").text).text
    assert person.get("/calibration?by=decade").status_code == person.get("/calibration?gate=x").status_code == 422


def test_a_chart_says_how_each_verdict_turned_out(db, person):
    for number in (1, 2, 3):
        db.record({"pr": f"https://git.example.com/{number}", "decided_at": "2025-09-01", "decision": "auto-merge"})
    db.value("select gateledger.record_outcome('pr', 'https://git.example.com/2', 'reverted')")
    assert "Of 3 rated auto-merge, 1 reverted." in " ".join(Html(person.get("/calibration").text).text.split())


def test_rare_verdicts_are_charted_together(db, person):
    for verdict in [*"aabcdefgh", None]:
        rate(db, "2025-09-01", verdict)
    assert "other or none: 3 in the week" in person.get("/calibration").text
    assert opened_marks(person, "/calibration") == [2, 1, 1, 1, 1, 1, 3]


def test_on_a_phone_each_mark_shows_takes_its_own_taps_and_works_by_keyboard(db, signed_in):
    db.rows(
        "insert into gateledger_private.gate_decisions (gate, surface, decided_at, decision, payload)"
        " select 'pr_merge', 'shop', '2025-09-10', case when n <= 2 then 'reject' else 'auto-merge' end, '{}'"
        " from generate_series(1, 332) n"
    )
    for day, verdict in [(1, "hold"), (20, "hold"), (21, "hold"), (25, "a verdict of many words"), (26, "and another")]:
        db.note(rate(db, f"2025-09-{day:02}", verdict))
    signed_in.set_viewport_size({"width": 360, "height": 740})
    signed_in.goto("/calibration?by=day")
    assert signed_in.locator("rect.stop").bounding_box()["height"] >= 5

    signed_in.get_by_text("As a table").click()
    assert signed_in.locator(".scrolls").evaluate("box => { box.scrollLeft = 50; return box.scrollLeft }") == 50
    assert signed_in.evaluate("document.documentElement.scrollWidth") == 360

    signed_in.locator("circle").nth(1).scroll_into_view_if_needed()
    dot = signed_in.locator("circle").nth(1).bounding_box()
    with next_page(signed_in):
        signed_in.mouse.click(dot["x"] + dot["width"] - 0.5, dot["y"] + dot["height"] / 2)
    expect(signed_in).to_have_url(re.compile("from=2025-09-20&to=2025-09-20"))

    signed_in.go_back()
    signed_in.get_by_role("link", name="Skip the bars").focus()
    with next_page(signed_in):
        for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
            signed_in.keyboard.press(key)
    expect(signed_in.locator("tbody .badge")).to_have_text(["reject", "reject"])


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def test_the_download_has_every_filtered_row_in_order(db, person):
    db.rows(
        "insert into gateledger_private.gate_decisions (gate, surface, payload)"
        " select 'pr_merge', case when n = 7 then 'other' else 'shop' end, '{}' from generate_series(1, 2102) n"
    )
    (link,) = [link for link in Html(person.get("/gate_decisions?surface=shop&page=2").text).links() if ".csv" in link]
    assert [int(row["id"]) for row in rows_of(person.get(link))] == [n for n in range(2102, 0, -1) if n != 7]
    assert person.get("/gate_decisions.csv?surface=none").text.endswith("retracts_id\r\n")
    assert person.get("/gate_decisions.csv?gate=typo").status_code == 422


def test_cells_stay_text(db, person):
    cells = {
        '=HYPERLINK("https://example.com")': '\'=HYPERLINK("https://example.com")',
        "+1 for this": "'+1 for this",
        "-rf": "'-rf",
        "@SUM(A1)": "'@SUM(A1)",
        "＝1+1": "'＝1+1",
        "a;=1+1\n=2": "a;'=1+1\n'=2",
        "9007199254740993": "'9007199254740993",
        "1e5": "'1e5",
        "3/4": "'3/4",
        "TRUE": "'TRUE",
        'Été, "quoted" - auto-merge': 'Été, "quoted" - auto-merge',
    }
    for title in cells:
        db.note(db.record({"title": title, "decision": title}))
    rows = rows_of(person.get("/gate_decisions.csv"))[::-1]
    assert [(row["title"], row["decision"], row["notes"]) for row in rows] == [(c, c, "1") for c in cells.values()]
