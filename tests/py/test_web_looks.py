"""How an entry is drawn, and the colour of a verdict."""

import json

import pytest

from gateledger.web import shapes, verdicts


@pytest.mark.parametrize(
    ("value", "shape"),
    [
        *((blank, "blank") for blank in (None, " ", [], {})),
        (False, "boolean"),
        (0, "number"),
        ("https://example.com/a?b", "url"),
        *((text, "short_text") for text in ("javascript:alert(1)", "https://example.com and more", "x" * 120)),
        ("x" * 121, "paragraph"),
        ("a\nb", "paragraph"),
        ([1, "a", None], "scalar_list"),
        ([1] * 200, "scalar_list"),
        ([{"a": 1}], "object_list"),
        ([1, [2]], "object_list"),
        ({"a": 1}, "object"),
        ([1] * 201, "json"),
        (dict.fromkeys(range(201), 1), "json"),
    ],
)
def test_a_field_is_drawn_by_its_shape(value, shape):
    assert shapes.entry(json.dumps({"field": value})).children[0].shape == shape


def test_the_entry_itself_is_drawn_by_key_and_past_depth_four_comes_json():
    assert shapes.entry(json.dumps(dict.fromkeys(range(201), 1))).shape == "object"
    node, found = shapes.entry('{"a": {"b": {"c": {"d": {"e": {"f": 1}}}}}}'), []
    while node.children:
        node = node.children[0]
        found.append(node.shape)
    assert found == ["object"] * 4 + ["json"]


def test_a_number_is_its_digits():
    for digits in ("0.1000000000000000000001", "0.00000001", "1.50", "9007199254740993"):
        assert shapes.entry(f'{{"n": {digits}}}').children[0].text == digits
        assert digits in shapes.pretty(f'{{"n": {digits}}}')


def test_a_paragraph_at_any_depth_keeps_a_field_out_of_the_aside():
    assert [c.brief for c in shapes.entry(r'{"a": {"x": "low"}, "b": {"x": "one\ntwo"}}').children] == [True, False]


def test_long_and_deep_json_is_not_blown_up():
    deep = "[" * 60 + json.dumps([1] * 10_000) + "]" * 60
    assert shapes.pretty(deep) == deep


@pytest.mark.parametrize(
    ("tone", "given"),
    [
        ("go", ["Auto-Merge", "approved"]),
        ("wait", ["hold", "needs_review", "changes_requested", "hold for human"]),
        ("stop", ["do not merge", "Rejected", "no"]),
        ("plain", ["auto-merge (no concerns)", "merge if green", "not blocked", "no review needed", None]),
    ],
)
def test_a_verdict_has_no_colour_rather_than_a_wrong_one(tone, given):
    assert {verdicts.tone(verdict) for verdict in given} == {tone}
