"""The approval gate by SQL, against a bare INSERT and against LangGraph's human-in-the-loop."""

import json
import os
import tomllib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import TypedDict

from bench.figures import Figure, in_rounds, in_turn, milliseconds
from bench.history import history
from bench.ledgers import Bench, Ledger, value
from gateledger.embedded import instance

_POLICY = Path(__file__).parents[1] / "tests" / "py" / "support" / "limits.toml"
_REQUEST = "select gateledger.request_decision(%s, 'issue_refund', 'Refund order 1042', %s)"
_LARGE = json.dumps({"order": 1042, "amount": 500})


class _Refund(TypedDict):
    amount: int
    approved: bool


def _with_policy(ledger: Ledger) -> Ledger:
    value(ledger.owner, "select gateledger.apply_policy(%s)", json.dumps(tomllib.loads(_POLICY.read_text())))
    return ledger


def _tasks(count: int) -> list[str]:
    return [f"task-{n}" for n in range(count)]


def _expect(outcome: object, wanted: object) -> None:
    if outcome != wanted:
        raise RuntimeError(f"The outcome was {outcome!r}, not {wanted!r}.")


def approve(bench: Bench) -> Iterator[Figure]:
    ledger = _with_policy(bench.empty())
    tasks, sides = _tasks(50 if bench.quick else 400), (_reviewed(bench, ledger), _interrupted(bench, ledger))
    work, against = "Request, approve and validate", "LangGraph's interrupt and resume"
    yield Figure.of_pairs(work, in_rounds(*in_turn(tasks, *sides)), "ms", against, "times faster", 3)

    ours, theirs = ([milliseconds(partial(side, f"{task}-again")) for task in tasks] for side in sides)
    yield Figure(f"{work}, each side back to back", median(ours), median(theirs), "ms", against, "times faster")


def growth(bench: Bench) -> Iterator[Figure]:
    """The same calls with ten times the history, and ten times the caller's own open threads."""
    threads, open_threads = (1000, 200) if bench.quick else (50_000, 9000)
    large, small = (_crowded(bench, threads // share, open_threads // share) for share in (1, 10))
    times = in_turn(_tasks(20 if bench.quick else 300), _reviewed(bench, large), _reviewed(bench, small))
    work = f"Request, approve and validate, at {threads:,} threads and {open_threads:,} of the caller's open"
    yield Figure.of_pairs(work, in_rounds(*times), "ms", "a tenth of each", "times the cost", 2)


def _crowded(bench: Bench, threads: int, open_threads: int) -> Ledger:
    ledger = _with_policy(history(bench, threads))
    opening = (
        "select count(gateledger.request_decision('open-' || n, 'issue_refund', 'Refund', %s))"
        " from generate_series(1, %s) n"
    )
    for _ in range(10):
        value(ledger.agent, opening, _LARGE, open_threads // 10)
    return ledger


def _reviewed(bench: Bench, ledger: Ledger) -> Callable[[str], None]:
    """Four round trips: the agent asks, a signed-in person approves, and the agent fetches its token and spends it."""
    person = bench.connect(ledger.url_of(instance.PEOPLE))
    ledger.owner.execute("insert into gateledger_private.people (name, name_key) values ('reviewer', 'reviewer')")
    session = value(ledger.owner, "select gateledger_private.open_sign_in(id) from gateledger_private.people")
    value(person, "select set_config('gateledger.credential', %s, false)", session)

    def run(task: str) -> None:
        asked = value(ledger.agent, _REQUEST, task, _LARGE)
        value(person, "select gateledger.review_thread(%s, %s, 'approve')", asked["thread_id"], asked["revision_id"])
        token = value(ledger.agent, "select gateledger.get_decision(%s)", asked["thread_id"])["approval_token"]
        spent = value(
            ledger.agent, "select gateledger.validate_approval(%s, %s, 'issue_refund', %s)", task, token, _LARGE
        )
        _expect(spent["valid"], True)

    return run


def _interrupted(bench: Bench, ledger: Ledger) -> Callable[[str], None]:
    """The smallest graph that pauses for a person: one node, with the checkpointer's defaults."""
    os.environ["LANGSMITH_TRACING"] = os.environ["LANGSMITH_TRACING_V2"] = "false"
    from langchain_core.runnables import RunnableConfig
    from langgraph.checkpoint.postgres import PostgresSaver
    from langgraph.graph import START, StateGraph
    from langgraph.types import Command, interrupt

    def review(state: _Refund) -> dict[str, bool]:
        return {"approved": interrupt({"amount": state["amount"]})}

    saver = bench.stack.enter_context(PostgresSaver.from_conn_string(ledger.url))
    saver.setup()
    graph = StateGraph(_Refund).add_node("review", review).add_edge(START, "review").compile(checkpointer=saver)

    def run(task: str) -> None:
        config: RunnableConfig = {"configurable": {"thread_id": task}}
        graph.invoke(_Refund(amount=500, approved=False), config)
        _expect(graph.invoke(Command(resume=True), config)["approved"], True)

    return run
