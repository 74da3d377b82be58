"""An automatic decision by SQL under each kind of policy, against a bare INSERT of the same values."""

import json
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from bench.figures import Figure, in_rounds, in_turn
from bench.ledgers import Bench, Ledger, value
from gateledger.asking.calls import random_name

_LIMITS = [
    {"type": "upper_limit", "key": "amount", "value": 100, "action": "review"},
    {"type": "upper_limit", "key": "amount", "value": 5000, "action": "reject"},
]
_TOOL = {"default": "allow", "rules": _LIMITS}
_BUDGET = {"type": "budget", "key": "amount", "within": 86400, "value": 10**12, "action": "review"}
_REFUND = ("issue_refund", "Refund order 1042", json.dumps({"order": 1042, "amount": 40}))
_COMMAND = "git status && git log --oneline -5 | head -3"
_HOST = {"host_cwd": "/srv/app", "host_root": "/srv/app", "host_home": "/home/me"}
_SHELL = ("Bash", _COMMAND, json.dumps({"command": _COMMAND} | _HOST))
# As the hook and the proxy ask.
_ASK = "select gateledger.request_decision(%s, %s, %s, %s, 'claude-code', idempotency_key => %s, rejoin => true)"

# The tally's one entry is joined by earlier ones, a millisecond apart, as a million real calls would leave it.
_FILL = """
with first as (delete from gateledger_private.budget_entries returning *)
insert into gateledger_private.budget_entries (tally_id, counts_until, request_id, budget_id, amount, running_total)
select tally_id, counts_until - (%(calls)s - n) * interval '1 ms', request_id, budget_id, amount, amount * n
from first, generate_series(1, %(calls)s::integer) n
"""


def decide(bench: Bench) -> Iterator[Figure]:
    ledger = bench.empty()
    ledger.owner.execute(
        "create table bare (id bigint generated always as identity primary key,"
        " task_id text, tool_name text, subject text, payload jsonb)"
    )
    count = 100 if bench.quick else 2000

    _apply(ledger, {"tools": {"issue_refund": _TOOL}})
    yield _measured("An automatic `request_decision`, with two rules", ledger, _REFUND, count, 2)

    _apply(ledger, {"tools": {"issue_refund": _TOOL} | {f"tool_{n}": _TOOL for n in range(999)}})
    yield _measured("The same among 1,000 tools", ledger, _REFUND, count, 2)

    _apply(ledger, tomllib.loads((files("gateledger") / "starters" / "coding-agent.toml").read_text()))
    yield _measured("A three-part command under `coding-agent`, with redaction", ledger, _SHELL, count, 4)

    calls, call = 10_000 if bench.quick else 1_000_000, ("pay", *_REFUND[1:])
    _apply(ledger, {"tools": {"pay": {"default": "allow", "rules": [*_LIMITS, _BUDGET]}}})
    _ask(ledger, "first", call, random_name("ask"))
    ledger.owner.execute(_FILL, {"calls": calls})
    ledger.owner.execute("vacuum analyze gateledger_private.budget_entries")
    yield _measured(f"Two rules and a budget that holds {calls:,} calls", ledger, call, count, 3.5)


def _apply(ledger: Ledger, policy: dict[str, Any]) -> None:
    value(ledger.owner, "select gateledger.apply_policy(%s)", json.dumps(policy))


def _ask(ledger: Ledger, task: str, call: tuple[str, str, str], key: str) -> None:
    decision = value(ledger.agent, _ASK, task, *call, key)
    if decision["status"] != "allow":
        raise RuntimeError(f"The call was not allowed: {decision['reason']}")


def _measured(work: str, ledger: Ledger, call: tuple[str, str, str], count: int, target: float) -> Figure:
    insert = "insert into bare values (default, %s, %s, %s, %s) returning id"
    keys = {f"task-{n}": random_name("ask") for n in range(count)}
    ours, bare = in_turn(
        keys,
        lambda task: _ask(ledger, task, call, keys[task]),
        lambda task: value(ledger.owner, insert, task, *call),
    )
    return Figure.of_pairs(work, in_rounds(ours, bare), "ms", "bare INSERT", "times the cost", target)
