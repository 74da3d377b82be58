"""The scrub and the filters, held to models that share no code with them."""

import datetime
import json
import unicodedata

from hypothesis import given, settings
from hypothesis import strategies as st

KEYS = st.sampled_from(
    [
        *(
            "human_feedback",
            "Human Feedback",
            "humanFeedback",
            "ＨＵＭＡＮ－feedback",
            "human\u200bfeedback",
            "_human.feed-back_",
        ),
        *("human_feedback_count", "human_feedback2", "human_feedbäck", "feedback", "a", "b", ""),
        *('"human\nfeedback\\', '": ', "\\", "},"),
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | KEYS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)


def scrubbed(value, dropped):
    if isinstance(value, list):
        return [scrubbed(item, dropped) for item in value]
    if not isinstance(value, dict):
        return value
    forged = [
        k for k in value if "".join(filter(str.isalnum, unicodedata.normalize("NFKC", k).lower())) == "humanfeedback"
    ]
    dropped += forged
    return {key: scrubbed(item, dropped) for key, item in value.items() if key not in forged}


@settings(max_examples=200)
@given(entry=st.dictionaries(KEYS, VALUES, max_size=5), depth=st.sampled_from([0, 8]))
def test_the_scrub_drops_exactly_the_forged_keys(db, entry, depth):
    for _ in range(depth):
        entry = {"under": entry}
    receipt = db.value("select gateledger.record_decision('pr', 'shop', %s)", entry)
    dropped = []
    assert receipt["gate_decision"]["payload"] == scrubbed(entry, dropped)
    assert len(set(receipt["dropped"])) == len(dropped)
    assert all(any(key in path or json.dumps(key) in path for path in receipt["dropped"]) for key in dropped)


GATES = st.sampled_from(["pr_merge", "issue_work"])
SURFACES = st.sampled_from(["shop", "web"])
VERDICTS = st.sampled_from(["hold", "HOLD", "merge"])
URLS = st.sampled_from([f"https://a.example.com/{path}" for path in ("Pull/1", "pull/12", "x_y")])
DATES = st.dates(datetime.date(2026, 3, 1), datetime.date(2026, 3, 4)).map(str)
PROSE = st.text('aÉé%_\\" \n', min_size=1, max_size=6)
ROWS = st.fixed_dictionaries(
    {
        "gate": GATES,
        "surface": SURFACES,
        "url": URLS,
        "decision": st.none() | VERDICTS,
        "date": st.none() | DATES,
    }
    | {"prose": PROSE, "noted": st.booleans(), "corrects": st.booleans()}
)
FILTER = st.one_of(
    st.tuples(st.just(name), values)
    for name, values in {
        "gate": GATES,
        "surface": SURFACES,
        "decision": VERDICTS,
        "artifact_url": URLS,
        "artifact_query": st.sampled_from(["PULL/1", "/12", "_", "%"]),
        "from": DATES,
        "to": DATES,
        "query": PROSE.map(lambda prose: prose[:2]),
        "words": PROSE,
        "entry": st.sampled_from(["decision", "r"]).flatmap(lambda key: st.fixed_dictionaries({key: VERDICTS | PROSE})),
        "decision_not": VERDICTS,
        "with_human_feedback": st.booleans(),
        "current": st.booleans(),
    }.items()
)
FILTERS = st.lists(FILTER, max_size=3).map(dict).filter(lambda f: f.get("from", "0") <= f.get("to", "9"))


def matches(row, name, value):
    match name:
        case "gate" | "surface":
            return row[name] == value
        case "decision":
            return (row[name] or "").lower() == value.lower()
        case "artifact_url":
            return row["url"] == value
        case "artifact_query":
            return value.lower() in row["url"].lower()
        case "from":
            return row["date"] is not None and row["date"] >= value
        case "to":
            return row["date"] is not None and row["date"] <= value
        case "query":
            spellings = (value, json.dumps(value, ensure_ascii=False)[1:-1])
            return not value.strip() or any(spelling.lower() in row["text"].lower() for spelling in spellings)
        case "words":
            return all(matches(row, "query", word) for word in value.split())
        case "entry":
            return value.items() <= json.loads(row["text"]).items()
        case "decision_not":
            return not matches(row, "decision", value)
        case "with_human_feedback":
            return row["noted"] or not value
        case "current":
            return not (row.get("corrected") and value)


@settings(max_examples=60)
@given(rows=st.lists(ROWS, min_size=3, max_size=10), questions=st.lists(FILTERS, min_size=5, max_size=10))
def test_the_filters_agree_with_a_model(db, rows, questions):
    with db.connection.transaction(force_rollback=True):
        for n, row in enumerate(rows):
            same = [
                old for old in rows[:n] if row["corrects"] and (old["gate"], old["url"]) == (row["gate"], row["url"])
            ]
            # In the order that jsonb prints keys: shortest first.
            entry = {
                "r": row["prose"],
                "pr": row["url"],
                "issue": row["url"],
                "decision": row["decision"],
                "decided_at": row["date"],
            }
            row["text"] = json.dumps(entry, ensure_ascii=False)
            row["id"] = db.record(entry, row["gate"], row["surface"], same[0]["id"] if same else None)
            if same:
                row["is_correction"] = True
                for old in same:
                    old["corrected"] = old is same[0] or old.get("is_correction")
            if row["noted"]:
                db.note(row["id"])

        newest_first = sorted(rows, key=lambda row: (row["date"] or "", row["id"]), reverse=True)
        for filters in questions:
            expected = [row["id"] for row in newest_first if all(matches(row, *item) for item in filters.items())]
            assert db.search(**filters) == expected, filters
            assert expected or db.value("select gateledger.search_decisions(%s)", filters)["warnings"], filters
