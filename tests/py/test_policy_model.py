"""Generated policies, held to a simple model of the language and to the release's own evaluator."""

import json
import random
from fnmatch import fnmatchcase

import pytest

from gateledger.schema import installer

ACTIONS = ["allow", "review", "reject"]
ABSENT, DOUBT = object(), None
SCALARS = [0, 1, 2, 2.5, -1, "a", "AB", "", True, None]


def a_leaf(chance, keys):
    fields = chance.choice(
        [
            {"type": "upper_limit", "value": 1},
            {"type": "lower_limit", "value": 2},
            {"type": "between", "min": 0, "max": 2},
            {"type": "contains", "value": "b"},
            {"type": "regex", "value": "^a"},
            {"type": "one_of", "values": chance.choice([[1, "a"], [0, 2.5], [True]])},
        ]
    )
    return fields | {"key": chance.choice(keys), "optional": chance.random() < 0.6}


def a_condition(chance, depth=3):
    kind = chance.choice(["all", "any", "not", "leaf", "leaf"]) if depth else "leaf"
    if kind == "leaf":
        return a_leaf(chance, ["x", "x", "y", "y.*", "y.*.x", "y.x", "y.0"])
    if kind == "not":
        return {"not": a_condition(chance, depth - 1)}
    return {kind: [a_condition(chance, depth - 1) for _ in range(chance.randint(1, 3))]}


def a_table(chance, condition):
    rules = [condition() | {"action": chance.choice(ACTIONS)} for _ in range(chance.randint(0, 3))]
    return {"rules": rules} | ({"default": chance.choice(ACTIONS)} if chance.random() < 0.8 else {})


def without_traps(table):
    """Its allow rules as one `any`, and with a `between` for each `upper_limit`."""
    allowing = [
        {k: v for k, v in rule.items() if k != "action"} for rule in table["rules"] if rule["action"] == "allow"
    ]
    text = json.dumps(allowing).replace('"upper_limit", "value": 1', '"between", "min": 0, "max": 2')
    joined = [{"action": "allow", "any": json.loads(text)}] if allowing else []
    return table | {"rules": joined + [rule for rule in table["rules"] if rule["action"] != "allow"]}


def a_payload(chance, other_spellings=0.05):
    def scalar():
        return chance.choice(SCALARS if chance.random() < 0.4 else [0, 1, 2, 3])

    def table():
        return {key: scalar() for key, share in [("x", 0.8), ("X", other_spellings)] if chance.random() < share}

    def members(make):
        return [make() for _ in range(chance.randint(0, 3))]

    y = chance.choice([scalar(), table(), members(scalar), members(table)])
    return table() | ({"y": y} if chance.random() < 0.7 else {})


def every(truths):
    return False if False in truths else DOUBT if DOUBT in truths else True


def some(truths):
    return True if True in truths else DOUBT if DOUBT in truths else False


def values_at(value, steps):
    if not steps or value is ABSENT:
        return [value]
    step, *rest = steps
    if isinstance(value, dict) and step != "*":
        misspelt = any(key != step and key.lower() == step for key in value)
        return values_at(value.get(step, ABSENT), rest) + [DOUBT] * misspelt
    if isinstance(value, list) and step == "*":
        return [found for member in value or [ABSENT] for found in values_at(member, rest)]
    if isinstance(value, list) and step == "0":
        return values_at(value[0] if value else ABSENT, rest)
    return [DOUBT]


def kind_of(value):
    return float if type(value) is int else type(value)


def passes(leaf, value):
    if leaf["type"] == "one_of":
        choices = [choice for choice in leaf["values"] if kind_of(choice) is kind_of(value)]
        return value in choices if choices else DOUBT
    if leaf["type"] in ("contains", "regex"):
        if not isinstance(value, str):
            return DOUBT
        return "b" in value.lower() if leaf["type"] == "contains" else value.startswith("a")
    if kind_of(value) is not float:
        return DOUBT
    return {"upper_limit": value > 1, "lower_limit": value < 2, "between": 0 <= value <= 2}[leaf["type"]]


def truth(condition, payload, needs_every, when_absent=False):
    """As the manual words it: `not` inverts the answer, and swaps how lists and absent keys are read."""
    if "not" in condition:
        inner = truth(condition["not"], payload, not needs_every, not when_absent)
        return DOUBT if inner is DOUBT else not inner
    for name, join in [("all", every), ("any", some)]:
        if name in condition:
            return join([truth(member, payload, needs_every, when_absent) for member in condition[name]])
    absent = when_absent if condition["optional"] else DOUBT
    values = values_at(payload, condition["key"].split("."))
    return (every if needs_every else some)([absent if v is ABSENT else passes(condition, v) for v in values])


TABLES = ["*", "a*", "*b", "a*b", "ab", "a"]
NAMES = ["a", "b", "c", "ab", "ac", "cb", "acb"]


def names_of(table):
    return {name for name in NAMES if fnmatchcase(name, table)}


def verdict(tools, name, payload):
    matching = [table for table in tools if name in names_of(table)]
    said = [] if matching else ["review"]
    for table in matching:
        replaced = any(names_of(other) < names_of(table) for other in matching)
        rules = [rule for rule in tools[table]["rules"] if rule["action"] != "allow" or not replaced]
        truths = [truth(rule, payload, rule["action"] == "allow") for rule in rules]
        said += [rule["action"] for rule, holds in zip(rules, truths, strict=True) if holds]
        if DOUBT in truths or not set(payload) <= set(tools[table].get("keys", payload)):
            said.append("review")
        if True not in truths and not replaced:
            said.append(tools[table].get("default", "review"))
    return max(said, key=ACTIONS.index)


def answers(connection, calls):
    return connection.execute(
        "select answer ->> 'status', answer ->> 'reason' from jsonb_array_elements(%s) with ordinality c (call, n),"
        " gateledger.request_decision('t', call ->> 0, 's', call -> 1) answer order by n",
        [json.dumps(calls)],
    ).fetchall()


def test_the_evaluator_agrees_with_the_model(db):
    chance, seen = random.Random(13), []
    for _ in range(80):
        tools = {
            name: without_traps(a_table(chance, lambda: a_condition(chance)))
            for name in chance.sample(TABLES, chance.randint(1, 3))
        }
        if chance.random() < 0.2:
            chance.choice(list(tools.values()))["keys"] = ["x"]
        calls = [(chance.choice(NAMES), a_payload(chance)) for _ in range(20)]
        tests = [{"tool": name, "payload": payload, "expect": verdict(tools, name, payload)} for name, payload in calls]

        # Once as the policy's own tests, and once as real requests.
        assert db.value("select gateledger.check_policy(%s)", {"tools": tools, "tests": tests})["failures"] == [], tools
        db.rows("select gateledger.apply_policy(%s)", {"tools": tools})
        given = [status.removeprefix("pending_") for status, _ in answers(db.connection, calls)]
        assert given == [test["expect"] for test in tests], tools
        seen += given
    assert min(map(seen.count, ACTIONS)) > 100


@pytest.mark.slow
def test_a_policy_in_the_released_language_gives_the_releases_answers(db, empty, release):
    chance = random.Random(1)
    keys = ["x", "x", "y", "y.x", "y.0", "y.0.x"]
    tools = {f"t{n}": a_table(chance, lambda: a_leaf(chance, keys)) for n in range(150)}
    plain = [(name, a_payload(chance, other_spellings=0)) for name in [*tools, "unlisted"] for _ in range(5)]

    url = empty()
    release.install(url)
    with db.connect(url) as connection:
        connection.execute("select gateledger.apply_policy(%s)", [json.dumps({"tools": tools})])
        before = answers(connection, plain)
        installer.install(url)
        upgraded = answers(connection, plain)

    def gist(found):
        """The status, and the reason but for the order in which it lists keys in doubt."""
        return [(status, reason.split("The rules on")[0]) for status, reason in found]

    assert gist(upgraded) == gist(before)
