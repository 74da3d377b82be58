"""Generated shell text, read into steps and then parsed by mvdan/sh. None of it is ever run."""

import json
import posixpath
import random
import re
import subprocess

import pytest

COMMANDS = ["cat a", "cat ../b 'c d'", "cat", "echo e", "touch f", "cd g", "cd ..", "cd /q", "cd g", "c'a't \"h\""]
WRAPPERS = {"env": 1, "nohup": 1, "command": 1, "timeout": 2}  # How many words come before the command.
PREFIXES = ["env ", "nohup ", "command ", "timeout 5 ", "A=1 "]
ENDINGS = [" > i", ">>../j", " 2>k", " < l", " &>m", " 2>&1", " >/dev/null", " 3", " \\\n n"]
BODIES = ["o", "touch x", "$(touch x)", "`touch x`", "it's", '"', "(p)", ")", "E x", " E", "", "<<'E'"]
JOINERS = [" && ", " && ", " && ", " || ", "; ", " | ", "\n"]
AWKWARD = [*"'\"\\`$#&|;()<> \t\n2E", "$(", "<<", "<<'E'", "\nE\n", "\\\n", ">&", "&>", "cd g", "touch x", ')"']


def a_text(chance, depth=0):
    text = ""
    for left in reversed(range(chance.randint(1, 3))):
        body = "\n".join(chance.choices(BODIES, k=chance.randint(1, 2)))
        joiner = chance.choice(JOINERS) if left else ""
        form = chance.random()
        if form < 0.1 and not depth:
            text += "sh -c '" + a_text(chance, 1).replace("'", "'\\''") + "'"
        else:
            text += chance.choice(PREFIXES) * (form < 0.25) + chance.choice(COMMANDS)
        text += "".join(chance.choices(ENDINGS, k=chance.choice([0, 0, 1, 2])))
        if form > 0.85:
            text += f" <<'E'{joiner.rstrip()}\n{body}\nE\n"
        elif form > 0.75:
            text += f" \"$(cat <<'E'\n{body}\nE\n)\"{joiner}"
        else:
            text += joiner
    for _ in range(chance.choice([0, 0, 1, 2])):
        at = chance.randint(0, len(text))
        text = text[:at] + chance.choice(AWKWARD) + text[at:]
    return text


def here_document(redirect):
    assert redirect["Word"]["Parts"][0]["Type"] in ("SglQuoted", "DblQuoted")
    return "".join(part["Value"] for part in redirect.get("Hdoc", {}).get("Parts", []))


def word_of(part, in_quotes=False):
    """The text of a word, whose only expansion can be a cat of a here-document."""
    kind = part.get("Type", "Word")
    if kind == "CmdSubst":
        [statement] = part["Stmts"]
        [redirect] = statement["Redirs"]
        assert in_quotes
        assert [word_of(word) for word in statement["Cmd"]["Args"]] == ["cat"]
        return here_document(redirect).rstrip("\n")
    assert kind in ("Word", "Lit", "SglQuoted", "DblQuoted")
    assert not part.get("Dollar")
    if kind == "Lit":
        return re.sub(r'\\([$`"\\])' if in_quotes else r"\\(.)", r"\1", part["Value"])
    return part.get("Value", "") + "".join(word_of(inner, kind == "DblQuoted") for inner in part.get("Parts", []))


def paths(folders, word):
    return {posixpath.normpath(posixpath.join(folder, word)).replace("//", "/").rstrip("/") for folder in folders}


class Effects:
    """All that a text could run, read and write, whichever of its commands fail."""

    def __init__(self):
        self.runs, self.reads, self.writes = set(), set(), set()

    def script(self, text, folders):
        done = subprocess.run(["shfmt", "--to-json", "-ln=bash"], input=text.encode(), capture_output=True, check=True)
        for statement in json.loads(done.stdout)["Stmts"]:
            folders = set.union(*self.statement(statement, text, folders))

    def statement(self, statement, text, folders):
        """The folders that the shell could be in after a success, and after a failure."""
        assert not any(statement.get(flag) for flag in ("Background", "Negated", "Coprocess"))
        for redirect in statement.get("Redirs", []):
            self.redirect(redirect, text, folders)
        command = statement["Cmd"]
        if command["Type"] == "CallExpr":
            for assignment in command.get("Assigns", []):
                word_of(assignment.get("Value", {}))
            return self.command([word_of(word) for word in command["Args"]], folders)

        assert command["Type"] == "BinaryCmd"
        good, bad = self.statement(command["X"], text, folders)
        if text.startswith("&&", command["OpPos"]["Offset"]):
            then_good, then_bad = self.statement(command["Y"], text, good)
            return then_good, bad | then_bad
        if text.startswith("||", command["OpPos"]["Offset"]):
            then_good, then_bad = self.statement(command["Y"], text, bad)
            return good | then_good, then_bad
        # zsh runs a pipeline's last command itself, and bash does not.
        either = folders.union(*self.statement(command["Y"], text, folders))
        return either, either

    def redirect(self, redirect, text, folders):
        operator = re.match(r"[<>&|]+", text[redirect["OpPos"]["Offset"] :])[0]
        word = word_of(redirect["Word"])
        if operator == "<<":
            here_document(redirect)
        elif operator in (">&", "<&"):
            assert word.isdigit()
        elif word != "/dev/null":
            assert operator in ("<", ">", ">>", "&>", "&>>")
            (self.reads if operator == "<" else self.writes).update(paths(folders, word))

    def command(self, words, folders):
        self.runs.add(tuple(words))
        if words[0] == "cd":
            return {path or "/" for path in paths(folders, [*words, "/h"][1])}, folders
        if words[0] in WRAPPERS:
            good, bad = self.command(words[WRAPPERS[words[0]] :], folders)
            return (good, bad) if words[0] == "command" else (folders, folders)
        if words[:2] == ["sh", "-c"]:
            self.script(words[2], folders)
        elif words[0] == "cat":
            self.reads.update(*(paths(folders, word) for word in words[1:] if word != "/dev/null"))
        return folders, folders


@pytest.mark.slow
def test_nothing_runs_reads_or_writes_beyond_the_steps(db):
    chance = random.Random(24)
    read = db.connection.execute(
        "select c, to_jsonb(gateledger_private.command_steps(to_jsonb(c), '(/p/r,/h,/p,,)')) from unnest(%s::text[]) c",
        [sorted({a_text(chance) for _ in range(1500)})],
    ).fetchall()
    known = [(text, steps) for text, steps in read if not any(step["doubt"] for step in steps)]

    for text, steps in known:
        effects = Effects()
        try:
            effects.script(text, {"/p/r"})
        except (AssertionError, KeyError, subprocess.CalledProcessError) as error:
            pytest.fail(f"{text!r} is more than our grammar: {error!r}")
        commands = [command for step in steps for command in [step["command"], *(step["wrapped"] or [])] if command]
        assert effects.runs <= {tuple(command[1:-1].split("\x03\x02")) for command in commands}, text
        assert effects.reads <= {path for step in steps for path in step["reads"] or []}, text
        assert effects.writes <= {path for step in steps for path in step["writes"] or []}, text

    # A reader that doubted everything would pass the above.
    for sign in (" <<'E'\n", "$(cat <<", " > i", "cd g", "env ", "sh -c"):
        assert sum(sign in text for text, _ in known) > 15, sign
