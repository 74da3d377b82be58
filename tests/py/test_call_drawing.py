"""How a call and a diff are laid out. Whatever the layout, nothing may be lost or made up."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gateledger.web import calls, lines
from gateledger.web.templating import templates
from gateledger.web.text import code
from support.browser import Html

TEXTS = st.lists(st.sampled_from(["a", "b", "a b", "  a", "a <b>", "\tb ", "x = 1", "x = 2"]), max_size=30)


def side(runs, kind):
    return [Html(line).text for run in runs if run.kind in ("same", kind) for _, line in run.lines]


def drawn(payload, tool="t"):
    call = {"tool_name": tool, "reason": "r", "payload": payload if isinstance(payload, str) else json.dumps(payload)}
    return str(templates.get_template("call.html").module.whole(call))


def changed(before, after):
    one, other = ({"tool_name": "t", "subject": "s", "payload": json.dumps(each)} for each in (before, after))
    return str(templates.get_template("call.html").module.fields(calls.changes(one, other)))


@settings(max_examples=150)
@given(TEXTS, TEXTS)
def test_a_diff_holds_both_texts_and_folds_only_what_they_share(old, new):
    runs = lines.diff("\n".join(old), "\n".join(new))
    if old or new:
        assert (side(runs, "del"), side(runs, "ins")) == (old or [""], new or [""])
    assert {run.kind for run in runs if run.folded} <= {"same"}


def test_two_changed_lines_come_with_three_lines_around_each():
    old = [f"line {n}" for n in range(1, 137)]
    new = [line + " changed" * (line in ("line 40", "line 100")) for line in old]
    runs = lines.diff("\n".join(old), "\n".join(new))
    assert [(run.kind, run.lines[0][0], len(run.lines)) for run in runs if not run.folded] == [
        *[("same", 37, 3), ("del", 40, 1), ("ins", 40, 1), ("same", 41, 3)],
        *[("same", 97, 3), ("del", 100, 1), ("ins", 100, 1), ("same", 101, 3)],
    ]
    assert runs[3].lines == [(40, "line 40<mark> changed</mark>")]


@pytest.mark.parametrize(
    ("before", "after", "added"),
    [
        ("a", "a\n", [""]),
        ("a\nb", "a\r\nb", ["aU+000D"]),
        ("a", "a\u2028b", ["aU+2028b"]),
        ("a", "a" + "\n" * 90 + "b", ["89 line breaks", "b"]),
        ("a", "a" + " " * 300 + "b", ["a300 spacesb"]),
    ],
)
def test_a_change_that_cannot_be_seen_is_shown(before, after, added):
    assert side([run for run in lines.diff(before, after) if run.kind == "ins"], "ins") == added


def test_a_search_that_gives_up_still_holds_both_texts():
    old, new = ([str(n) if n % 2 else mark for n in range(3000)] for mark in "ab")
    runs = lines.diff("\n".join(old), "\n".join(new))
    assert (side(runs, "del"), side(runs, "ins")) == (old, new)
    assert len(runs[-1].lines) > 1000


def test_an_indent_stays_an_indent_and_a_trailing_space_shows():
    assert code(" " * 40 + "x") == " " * 40 + "x"
    assert code("x \\ ") == 'x \\<span class="spaces"> </span>'


def test_commands_and_paths_come_first_and_long_text_last():
    payload = {"content": "x\n" * 50, "mode": 420, "description": "Tidy up", "file_path": "/a", "command": "a\nb"}
    names = [field.names[0] for field in calls.fields(json.dumps(payload))]
    assert names == ["file_path", "command", "mode", "description", "content"]


@pytest.mark.parametrize(
    "payload",
    [
        {"old_string": "a = 1", "new_string": "a = 2"},
        {"edits": [{"oldText": "a = 1", "newText": "a = 2"}]},
        {"old_str": "a = 1", "new_str": "a = 2"},
    ],
)
def test_an_edit_is_a_diff_with_the_old_first(payload):
    assert [tag for tag, _ in Html(drawn(payload)).elements if tag in ("del", "ins")] == ["del", "ins"]


def test_a_patch_is_a_diff_but_only_from_the_patch_tool():
    patch = "*** Begin Patch\n*** Update File: a.py\n if a:\n-    b\n+    c\n+\n*** End Patch\n"
    runs = lines.patch(patch)
    assert side(runs, "ins")[2:] == [" if a:", "     c", "", "*** End Patch"]
    assert [number for run in runs for number, _ in run.lines] == list(range(1, 8))
    for tool, tags in (("apply_patch", ["del", "ins", "ins"]), ("Bash", [])):
        assert [tag for tag, _ in Html(drawn({"command": patch}, tool)).elements if tag in ("del", "ins")] == tags


def test_the_hosts_folder_comes_last_in_a_row_of_the_inbox():
    row = calls.gist({"host_cwd": "/a", "prompt": "Find the bug", "file_path": "/a/long/name"})
    assert [key for key, _ in row] == ["file_path", "prompt", "host_cwd"]


def test_half_an_edit_is_drawn_as_it_is():
    names = [field.names for field in calls.fields('{"old_string": "a", "new_string": 1, "old_text": "b"}')]
    assert sorted(names) == [("new_string",), ("old_string",), ("old_text",)]


def test_a_number_keeps_its_digits_and_differs_from_its_text():
    for number in ("0.00000010", "9" * 400):
        assert Html(drawn(f'{{"n": {number}}}')).text.count(number) == 2
    assert '"300"' in Html(changed({"n": 300}, {"n": "300"})).text
    assert "true" in Html(changed({"n": 1}, {"n": True})).text
    assert "removed" in Html(changed({"n": None}, {})).text


@pytest.mark.parametrize(
    "payload",
    [
        {"k" * 30_000: {f"key {n}": n for n in range(10_000)}},
        {"k" * 30_000: {f"key {n}": n for n in range(900)}},
        {"content": "a\n" * 100_000},
    ],
    ids=["10,000 keys", "900 keys", "100,000 lines"],
)
def test_an_awkward_call_is_drawn_in_proportion_to_its_size(payload):
    before = {key: {} for key in payload}
    assert len(drawn(payload)) + len(changed(before, payload)) < 20 * len(json.dumps(payload))
