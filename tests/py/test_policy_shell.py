"""Generated shell text, judged by policy and then parsed by mvdan/sh. None of it is ever run."""

import json
import random
import re
import subprocess

import pytest

ALLOWED = [["git", "status"], ["git", "log", "*"], ["ls", "*"]]
COMMANDS = ["git status", "git log", "ls", "ls -l", "g'it' \"log\"", "git log push", "git -C . push", "touch x"]
JOINERS = [" && ", "||", ";", " | ", "\n", " &&\n "]
WORDS = [" a", " 'b c'", ' "d;e"', " \\;", " 2>&1", " >/dev/null", " *.py", " f#", ' "\\""', " '$(touch x)'", " ''"]
AWKWARD = [
    *"'\"\\`$#&|;()<>{}[]*!=~ \t\n\r2",
    *["$(", "${", "$'", "<(", "<<", "<<<", "&>", ">&", "|&", ";;", "\\\n", "/dev/null", "touch x", " push", "A=1 "],
    *["if ", "then ", "time ", "{ ", "; }", "[[ ", "((", "@(", "\u00a0"],
]


def a_text(chance):
    commands = [
        chance.choice(COMMANDS) + "".join(chance.choices(WORDS, k=chance.randint(0, 2)))
        for _ in range(chance.randint(1, 3))
    ]
    text = chance.choice(JOINERS).join(commands)
    for _ in range(chance.randint(0, 3)):
        at = chance.randint(0, len(text))
        text = text[:at] + chance.choice(AWKWARD) + text[at:]
    return text


def word_of(part, in_quotes=False):
    """The text of a word that holds no expansion."""
    kind = part.get("Type", "Word")
    assert kind in ("Word", "Lit", "SglQuoted", "DblQuoted")
    assert not part.get("Dollar")
    if kind == "Lit":
        return re.sub(r'\\([$`"\\])' if in_quotes else r"\\(.)", r"\1", part["Value"].replace("\\\n", ""))
    return part.get("Value", "") + "".join(word_of(inner, kind == "DblQuoted") for inner in part.get("Parts", []))


def simple_commands(statement, bare):
    """When bare, none may have an assignment, or a redirect that opens a file."""
    assert not any(statement.get(flag) for flag in ("Background", "Negated", "Coprocess"))
    for redirect in statement.get("Redirs", []) if bare else []:
        assert re.fullmatch(r"/dev/null|\d", word_of(redirect["Word"]))
        assert re.fullmatch(r"\d", redirect.get("N", {}).get("Value", "1"))
        assert "Hdoc" not in redirect
    command = statement["Cmd"]
    if command["Type"] == "BinaryCmd":
        return simple_commands(command["X"], bare) + simple_commands(command["Y"], bare)
    if command["Type"] == "TimeClause" and not bare:
        return simple_commands(command["Stmt"], bare) if "Stmt" in command else []
    assert command["Type"] == "CallExpr"
    assert not (bare and command.get("Assigns"))
    return [[word_of(word) for word in command.get("Args", [])]]


def parsed(text, bare):
    done = subprocess.run(["shfmt", "--to-json", "-ln=bash"], input=text.encode(), capture_output=True, check=True)
    return [words for statement in json.loads(done.stdout)["Stmts"] for words in simple_commands(statement, bare)]


def is_allowed(words):
    return any(
        words == pattern or (pattern[-1] == "*" and words[: len(pattern) - 1] == pattern[:-1]) for pattern in ALLOWED
    )


def is_push(words):
    """ls runs none of its words."""
    return words[:1] != ["ls"] and any(
        word.split("/")[-1] == "git" and "push" in words[n + 1 :] for n, word in enumerate(words)
    )


@pytest.mark.slow
def test_nothing_is_allowed_that_holds_another_command(db):
    rule = {"type": "command", "key": "c"}
    tools = {
        "listed": {"rules": [rule | {"values": [" ".join(words) for words in ALLOWED], "action": "allow"}]},
        "denied": {"default": "allow", "rules": [rule | {"values": ["git push"], "action": "reject"}]},
    }
    db.rows("select gateledger.apply_policy(%s)", {"tools": tools})
    chance = random.Random(13)
    texts = sorted({a_text(chance) for _ in range(1500)})
    judged = db.connection.execute(
        "select c, gateledger.request_decision('t', 'listed', 's', payload) ->> 'status',"
        " gateledger.request_decision('t', 'denied', 's', payload) ->> 'status'"
        " from unnest(%s::text[]) c, jsonb_build_object('c', c) payload",
        [texts],
    ).fetchall()

    for text, listed, denied in judged:
        if (listed, denied) == ("pending_review", "pending_review"):
            continue
        commands = parsed(text, bare=listed == "allow")
        if listed == "allow":
            assert all(map(is_allowed, commands)), text
        if denied != "pending_review":
            assert any(map(is_push, commands)) == (denied == "reject"), text

    # A grammar that doubted everything would pass the above.
    assert sum(listed == "allow" for _, listed, _ in judged) > 100
    assert sum(denied == "reject" for _, _, denied in judged) > 100
