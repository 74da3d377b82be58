"""What a reader must be able to make out: letters, paths, numbers, times, and all of a long list."""

import csv
import io

import pytest
from playwright.sync_api import expect

from gateledger.web import text
from support.browser import Html, listed_ids
from support.reviewing import PHONE, become, fits_its_screen

pytest_plugins = ["support.browser", "support.reviewing"]

PR = "https://git.example.com/shop/pull/"
CODER, PERSIAN = "\U0001f469\u200d\U0001f4bb", "\u0645\u06cc\u200c\u0631\u0648\u0645"
# Whether the last letters of an element's text lie inside every box that could clip them.
END_SHOWS = """element => {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = document.createRange();
  while (texts.nextNode()) if (texts.currentNode.data.trim()) range.selectNodeContents(texts.currentNode);
  const end = [...range.getClientRects()].at(-1);
  for (let box = element; box; box = box.parentElement) {
    const edge = box.getBoundingClientRect();
    if (end.right > edge.right + 1 || end.bottom > edge.bottom + 2) return false;
  }
  return true;
}"""


@pytest.mark.parametrize("prose", [CODER, PERSIAN, "🏳️\u200d🌈", "Привет, API-ключ", "5μs café", "https://пример.рф/a"])
def test_prose_is_drawn_whole(prose):
    assert text.shown(prose) == text.exact(prose) == prose


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ("pay\u200dpal", "200D"),
        (f"/srv/{PERSIAN}", "200C"),
        (f"https://example.com/{CODER}", "200D"),
        (PERSIAN.replace("\u200c", "\u200c\u200c"), "200C"),
        ("https://p\u0430y.example", "0430"),
        ("https://\u0440\u0430\u0443.example", "0440"),
        ("g\u03bfod", "03BF"),
    ],
)
def test_a_joiner_or_a_letter_out_of_place_is_marked(written, code):
    assert all(f"U+{code}" in draw(written) for draw in (text.shown, text.exact, text.linked))


def test_a_call_keeps_joiners_in_its_prose_and_marks_them_in_its_command(agent, person):
    thread = agent.ask(CODER, {"command": f"echo {CODER}", "body": f"{PERSIAN}\nBye", "note": f"Hi {CODER}"})
    drawn = Html(person.get(f"/reviews/{thread}").text).text
    assert (PERSIAN in drawn, f"Hi {CODER}" in drawn, f"echo {CODER}" in drawn) == (True, True, False)


def test_a_phone_shows_a_files_name_every_digit_and_the_readers_time(db, agent, person, server, chromium):
    path = "/srv" + "/a_folder_with_a_long_name" * 9 + "/cart_total.py"
    agent.ask(f"Edit: {path}", {"file_path": path}, "Edit")
    decision = db.record({"pr": f"{PR}1", "total": 10**60})
    db.rows("select gateledger.record_outcome('pr_merge', %s, 'merged', '2025-09-01T20:00:00Z')", f"{PR}1")
    with chromium.new_context(base_url=server, viewport=PHONE, timezone_id="Asia/Kolkata") as context:
        page = context.new_page()
        become(page, server, person.token)
        page.goto("/reviews")
        for part in page.locator("a.title"), page.locator(".gist"):
            expect(part).to_contain_text("/cart_total.py")
            assert part.evaluate(END_SHOWS)
        page.goto(f"/gate_decisions/{decision}")
        assert (page.locator("#entry .number").evaluate(END_SHOWS), fits_its_screen(page)) == (True, True)
        expect(page.locator("#outcome-1 time")).to_have_text("2025-09-02 01:30 GMT+5:30")
    assert "2025-09-01 20:00 UTC" in person.get(f"/gate_decisions/{decision}").text


def test_every_outcome_can_be_reached_and_linked_to(db, person):
    here = f"/gate_decisions/{db.record({'pr': f'{PR}1'})}"
    db.rows("select gateledger.record_outcome('pr_merge', %s, 'step ' || n) from generate_series(1, 25) n", f"{PR}1")

    def outcomes(path):
        page = Html(person.get(path).text)
        return [int(link.rpartition("-")[2]) for link in page.links() if "#outcome-" in link], page.links()

    latest, links = outcomes(here)
    assert (latest, f"{here}?outcome=5#outcomes" in links) == (list(range(6, 26)), True)
    earlier, links = outcomes(f"{here}?outcome=5")
    assert (earlier, f"{here}?outcome=25#outcomes" in links) == (list(range(1, 6)), True)


def test_two_verdicts_stay_left_out_and_the_download_says_what_was_retracted(db, person):
    ids = [db.record({"pr": f"{PR}{n}", "decision": verdict}) for n, verdict in enumerate(["hold", "no", "yes"])]
    listed = person.get("/gate_decisions?decision_not=hold&decision_not=no")
    (download,) = (link for link in Html(listed.text).links() if ".csv" in link)
    (typed,) = (field["value"] for _, field in Html(listed.text).elements if field.get("name") == "decision_not")
    assert download.endswith("decision_not=hold&decision_not=no")
    assert listed_ids(listed) == listed_ids(person.get("/gate_decisions", params={"decision_not": typed})) == ids[2:]

    db.rows("select gateledger.record_decision('pr_merge', 'shop', %s, retracts_id => %s)", {"why": "Wrong"}, ids[0])
    rows = csv.DictReader(io.StringIO(person.get("/gate_decisions.csv").content.decode("utf-8-sig")))
    said = {int(row["id"]): (row["retracted"], row["retracts_id"]) for row in rows}
    assert [said[n] for n in (ids[0], ids[1], max(said))] == [("true", ""), ("false", ""), ("false", str(ids[0]))]
