"""The calibration page, and the list as CSV."""

import csv
import io
import re

from playwright.sync_api import expect

from support.browser import Html, listed_ids

pytest_plugins = ["support.browser"]


def rate(db, day, decision, **options):
    return db.record({"pr": "https://git.example.com/pull/1", "decided_at": day, "decision": decision}, **options)


def test_each_bar_and_mark_leads_to_the_ratings_that_it_counts(db, person, signed_in):
    wrong = rate(db, "2025-09-01", "auto-merge")
    correction = rate(db, "2025-09-07", "hold", corrects_id=wrong)
    rate(db, "2025-09-03", "HOLD")
    rate(db, "2025-09-08", "auto-merge")
    rate(db, "2025-09-08", "<b>&", surface="<i>")
    db.note(wrong)
    db.note(wrong)

    for unit in ("day", "week", "month"):
        marks = re.findall(
            r'<a href="(\S+)" tabindex="-1">\s*<title>(?:.*: )?(\d+)', person.get(f"/calibration?by={unit}").text
        )
        assert sum(int(count) for _, count in marks) == 5
        for link, count in marks:
            assert len(listed_ids(person.get(Html(link + " ").text.strip()))) == int(count)

    signed_in.goto("/calibration")
    chart = signed_in.get_by_role("region", name="shop, pr_merge")
    expect(chart).to_contain_text("3 ratings · 1 corrected")
    expect(signed_in.locator("main b, h2 i")).to_have_count(0)
    chart.locator("rect.wait").click()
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


def test_rare_verdicts_are_charted_together(db, person):
    for verdict in [*"aabcdefgh", None]:
        rate(db, "2025-09-01", verdict)
    assert "other or none: 3 in the week" in person.get("/calibration").text


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"), newline="")))


def test_the_download_has_every_filtered_row_in_order(db, person):
    db.rows(
        "insert into gateledger_private.gate_decisions (gate, surface, payload)"
        " select 'pr_merge', case when n = 7 then 'other' else 'shop' end, '{}' from generate_series(1, 2102) n"
    )
    (link,) = [link for link in Html(person.get("/gate_decisions?surface=shop&page=2").text).links() if ".csv" in link]
    assert [int(row["id"]) for row in rows_of(person.get(link))] == [n for n in range(2102, 0, -1) if n != 7]
    assert person.get("/gate_decisions.csv?surface=none").text.endswith("notes\r\n")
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
