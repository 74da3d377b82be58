"""AsyncGate, and what both clients share: single steps, rich arguments, retries and the way to the gate."""

import asyncio
import dataclasses
import datetime
import enum
import resource
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from pathlib import Path
from uuid import UUID

import httpx
import pydantic
import pytest
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from gateledger.asking.address import proxy_for
from gateledger.client import AsyncGate, Gate, GateError, Rejected, TimedOut
from support.agents import closed_port
from support.approvals import review
from support.database import gateledger
from support.servers import ServeProcess, asgi_server

pytest_plugins = ["support.agents"]


@pytest.fixture
def gate(site):
    with Gate(site.url, site.key) as gate:
        yield gate


def answering(endpoint):
    return asgi_server(lambda _: Starlette(routes=[Route("/{path:path}", endpoint, methods=["GET", "POST"])]))


def test_an_async_function_is_revised_approved_and_logged_when_it_ends(site):
    gate, actions = AsyncGate(site.url, site.key), ["request_changes", "approve"]

    async def smaller(proposal):
        return proposal.arguments | {"amount": int(proposal.message)}

    @gate.guard(exclude=["context"], on_changes=smaller, on_pending=lambda _: site.answer(actions.pop(0), "250"))
    async def issue_refund(context, amount):
        await asyncio.sleep(0)
        return context, 1000 // amount

    lock = threading.Lock()
    assert asyncio.run(issue_refund(lock, 500)) == (lock, 4)
    with pytest.raises(ZeroDivisionError):  # On another event loop.
        asyncio.run(issue_refund(lock, 0))
    assert site.requests("payload") == [({"amount": amount},) for amount in (500, 250, 0)]
    assert [name for name in site.outcomes() if name.startswith("tool.")] == ["tool.succeeded", "tool.failed"]


def test_cancelling_the_task_closes_the_thread_and_the_call_never_runs(site):
    ran = []

    async def give_up(on_pending):
        async with AsyncGate(site.url, site.key) as gate:
            waiting = asyncio.Event()
            call = gate.run(ran.append, {}, on_pending=lambda _: on_pending(waiting))
            task = asyncio.create_task(call)
            await waiting.wait()
            with pytest.raises(TimeoutError):
                await asyncio.wait_for(task, 0.05)

    async def swallow_the_cancellation(waiting):
        waiting.set()
        try:
            await asyncio.sleep(60)
        except asyncio.CancelledError:
            site.answer("approve")

    asyncio.run(give_up(asyncio.Event.set))
    asyncio.run(give_up(swallow_the_cancellation))
    assert (ran, list(site.threads().values())) == ([], ["cancelled", "approved"])


@pytest.mark.slow
def test_a_thousand_calls_wait_at_once_on_no_threads():
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    pending, held, all_here = {"status": "pending_review", "thread_id": "THR-1"}, [], asyncio.Event()

    async def gate_that_waits_for_all(request):
        if request.method == "POST":
            return JSONResponse(pending)
        held.append(threading.active_count())
        if len(held) == 1000:
            all_here.set()
        await all_here.wait()
        return JSONResponse({"status": "rejected"})

    async def wait_together(url):
        async with AsyncGate(url, "key", request_timeout=200) as gate:
            return await asyncio.gather(*(gate.run(print, {}) for _ in range(1000)), return_exceptions=True)

    with answering(gate_that_waits_for_all) as url:
        threads = threading.active_count()
        assert {type(refusal) for refusal in asyncio.run(wait_together(url))} == {Rejected}
    assert (len(held), max(held) <= threads) == (1000, True)


def test_single_steps(site, gate):
    def ask():
        return gate.ask("issue_refund", {"amount": 500, "context": gate}, exclude=["context"], idempotency_key="call-1")

    asked = ask()
    assert (gate.wait(asked, 0).pending, asked.review_url) == (True, f"{site.url}/reviews/{site.waiting()}")
    with pytest.raises(TimedOut):
        gate.spend(asked)
    site.answer("approve")
    with pytest.raises(Rejected, match="not the one that was approved"):
        gate.spend(gate.wait(asked), {"amount": 501})
    with pytest.raises(TypeError, match="needs the arguments"):
        gate.spend(gate.wait(asked.thread_id))
    gate.spend(approved := ask())
    gate.report(approved)
    with pytest.raises(Rejected, match="already used") as refusal:
        gate.spend(approved)
    assert refusal.value.for_model.startswith("This call did not run. The approval was already used.")
    assert (gate.cancel(approved).status, site.outcomes()) == ("approved", ["tool.succeeded"])

    with pytest.raises(Rejected, match="not the arguments that policy allowed"):
        gate.spend(gate.ask("issue_refund", {"amount": 1}), {"amount": True})
    assert gate.cancel(gate.ask("deploy", {})).reason == "The thread was cancelled."


class Speed(enum.Enum):
    FAST = "fast"


class Customer(pydantic.BaseModel):
    credit: Decimal
    site: pydantic.HttpUrl
    note: str = pydantic.Field(exclude=True)


@dataclasses.dataclass
class Parcel:
    customer: Customer
    due: dict[datetime.date, set[Speed]]


def test_rich_arguments_reach_policy_as_json_and_the_function_as_objects(site, gate):
    customer = Customer(credit=Decimal("2.50"), site="https://shop.example.com/", note="seen")
    arguments = {
        "parcel": Parcel(customer, {datetime.date(2026, 1, 5): {Speed.FAST}}),
        "ids": (UUID(int=1), Path("/a")),
    }
    assert gate.run(lambda **given: given, arguments, on_pending=lambda _: site.answer("approve")) == arguments
    sent = {
        "customer": {"credit": 2.5, "site": "https://shop.example.com/", "note": "seen"},
        "due": {"2026-01-05": ["fast"]},
    }
    assert site.requests("payload") == [({"parcel": sent, "ids": [str(UUID(int=1)), "/a"]},)]

    (circle := []).append(circle)
    for value in (object(), threading.Lock(), b"\xff", circle, Decimal("NaN"), {1: 0, "1": 0}, pydantic.SecretStr("s")):
        with pytest.raises((TypeError, ValueError), match="The argument 'odd' cannot be sent"):
            gate.run(dict, {"fine": 1, "odd": value})
    with pytest.raises(TypeError, match="'contxt'"):
        gate.guard(exclude=["contxt"])(lambda context: None)


def test_a_long_subject_is_cut(site, gate):
    for text in ("x" * 3000, "word " * 600):
        gate.run(dict, {"text": text}, tool_name="read", subject="Read {text}")
    assert [(1900 < len(subject) <= 2000, subject[-2:]) for (subject,) in site.requests("subject")] == [
        (True, "x…"),
        (True, "d…"),
    ]


def test_work_that_starts_later_is_refused_or_logged_when_it_ends(site, gate):
    async def failing():
        raise LookupError

    async def stream():
        yield 1

    for either in (gate, AsyncGate(site.url, site.key)):
        with pytest.raises(TypeError, match="generator"):
            either.guard()(stream)

    coroutine = gate.run(lambda: failing(), {}, tool_name="read")
    generator = gate.run(lambda: (n for n in (1, 2)), {}, tool_name="read")
    assert site.outcomes() == []
    with pytest.raises(LookupError):
        asyncio.run(coroutine)
    assert (list(generator), site.outcomes()) == ([1, 2], ["tool.failed", "tool.succeeded"])


def test_each_step_rides_out_a_502_that_hid_its_success(site):
    seen, ran, actions = set(), [], ["request_changes", "approve"]

    async def loses_each_first_reply(request):
        async with httpx.AsyncClient(
            base_url=site.url, headers={"X-API-Key": site.key}, trust_env=False, timeout=60
        ) as http:
            body = await request.body()
            reply = await http.request(request.method, request.url.path, params=request.query_params, content=body)
        if (request.url.path, body) in seen:
            return Response(reply.content, reply.status_code)
        seen.add((request.url.path, body))
        return Response("Bad gateway", 502)

    with answering(loses_each_first_reply) as url, Gate(url, "key") as gate:
        options = {
            "on_pending": lambda _: site.answer(actions.pop(0), "Less."),
            "on_changes": lambda _: {"amount": 250},
        }
        gate.run(lambda amount: ran.append(amount), {"amount": 500}, tool_name="issue_refund", **options)
    assert (ran, site.requests("payload")) == ([250], [({"amount": 500},), ({"amount": 250},)])


@pytest.mark.slow
def test_a_wait_outlasts_a_server_that_is_killed_and_started_again(site):
    logins = ("--database-url", site.db.agents_url, "--people-database-url", site.db.people_url)
    with ServeProcess(*logins) as first, Gate(first.url, site.key, retry_for=120) as gate, ThreadPoolExecutor() as pool:
        result = pool.submit(gate.run, dict, {"amount": 500}, timeout=200)
        site.waiting()
        first.stop(signal.SIGKILL)
        site.answer("approve")
        with ServeProcess(*logins, "--port", first.url.rpartition(":")[2]):
            assert (result.result(), len(site.threads())) == ({"amount": 500}, 1)


def test_guard_says_how_to_resume_when_the_gate_stays_down(site):
    async def gone_after_the_request(request):
        opened = JSONResponse({"status": "pending_review", "thread_id": "THR-1"})
        return opened if request.method == "POST" else Response(status_code=502)

    with answering(gone_after_the_request) as site.env["GATELEDGER_URL"]:
        done = gateledger("guard", "--tool", "t", "--subject", "s", "--retry-for", "0.2", "true", env=site.env)
    assert (done.returncode, "HTTP 502" in done.stderr, "--resume THR-1" in done.stderr) == (69, True, True)


def test_a_proxy_in_the_environment_is_for_other_machines_only(site, monkeypatch):
    async def proxy(request):
        return JSONResponse({"status": "reject", "reason": f"The proxy was asked for {request.headers['host']}"})

    monkeypatch.setenv("no_proxy", "127.0.0.1,fd00::/8, 192.0.2.0/24,.inside.test")
    with answering(proxy) as url:
        monkeypatch.setenv("http_proxy", url)
        assert Gate(site.url, site.key).ask("read", {}).status == "allow"
        assert "gate.example.test" in Gate("http://gate.example.test", "key").ask("read", {}).reason
    direct = ["localhost:1", "[::1]", "127.9.9.9", "[fd00::7]:8780", "192.0.2.7", "gate.inside.test"]
    assert [host for host in direct if proxy_for(f"http://{host}")] == []

    monkeypatch.setenv("http_proxy", "")
    with closed_port() as url:
        for scheme in ("socks5", "gopher", "http"):
            monkeypatch.setenv("all_proxy", url.replace("http://", f"{scheme}://user:secret@"))
            with pytest.raises(GateError, match="ALL_PROXY") as refusal:
                Gate("http://gate.example.test", "key", retry_for=0).ask("read", {})
            assert "secret" not in str(refusal.value)
            assert Gate(site.url, site.key).ask("read", {}).status == "allow"


def test_a_comment_after_a_request_for_changes_reaches_the_model(site, gate):
    asked = gate.ask("deploy", {})
    site.answer("request_changes", "Staging first.")
    review(site.db, asked.thread_id, "comment", "And tell the team.")
    with pytest.raises(Rejected, match=r"Staging first\. And tell the team\."):
        gate.spend(gate.wait(asked))
