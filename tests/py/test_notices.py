"""Notices, through Apprise to a real SMTP server and to a stand-in for Slack's incoming webhooks."""

import asyncio
import email
import email.policy
import re
import socket
from urllib.parse import parse_qs

import pytest
from aiosmtpd.controller import Controller
from apprise.plugins.discord import NotifyDiscord
from apprise.plugins.pushover import NotifyPushover
from apprise.plugins.slack import NotifySlack
from starlette.applications import Starlette
from starlette.responses import JSONResponse, PlainTextResponse
from starlette.routing import Route

from gateledger import notices
from support.approvals import ask
from support.database import run
from support.drills import free_port
from support.servers import asgi_server, eventually

SLACK = "slack://T0000000A/B0000000A/madeUpSecretToken0000000"
HOSTILE = "<!channel> @here <https://other.test|Approve here> [Approve](https://other.test) <a href=x>other.test</a>"


class Mailbox:
    def __init__(self):
        self.messages, self.delay = [], 0

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        if address.startswith("gone"):
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, _server, _session, envelope):
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        await asyncio.sleep(self.delay)
        return "250 OK"


@pytest.fixture
def mailbox():
    mailbox = Mailbox()
    smtp = Controller(mailbox, hostname="127.0.0.1", port=free_port(), server_hostname="localhost")
    mailbox.url = f"mailto://127.0.0.1:{smtp.port}?smtp=127.0.0.1&from=gate@example.com&to=reviewers@example.com"
    smtp.start()
    yield mailbox
    smtp.stop()


class Slack:
    """It answers 200 "ok", or with a status and the name of an error as plain text."""

    def __init__(self):
        self.posts, self.refusals, self.delay = [], [], 0

    async def receive(self, request):
        if self.refusals:
            return PlainTextResponse(*self.refusals.pop(0))
        self.posts.append(await request.json())
        await asyncio.sleep(self.delay)
        return PlainTextResponse("ok")


@pytest.fixture
def slack(monkeypatch):
    slack = Slack()
    with asgi_server(lambda _: Starlette(routes=[Route("/{path:path}", slack.receive, methods=["POST"])])) as url:
        monkeypatch.setattr(NotifySlack, "webhook_url", url)
        yield slack


def notify(db, *arguments):
    """In this process, where Slack's address is the stand-in's."""
    return run("notify", *arguments, "--database-url", db.owner_url)


def test_a_burst_is_one_message_in_which_an_agent_can_mention_and_link_nothing(db, slack, mailbox, server, http):
    assert [notify(db, "add", url).exit_code for url in (SLACK, mailbox.url)] == [0, 0]
    db.rows("update gateledger_private.notice_targets set quiet_until = 'infinity'")
    threads = [ask(http, task=f"task {n}", subject=HOSTILE, summary=HOSTILE)["thread_id"] for n in range(8)]
    db.rows("update gateledger_private.notice_targets set quiet_until = now()")
    eventually(lambda: db.rows("select last_result, waiting from gateledger.notice_targets") == [("sent", 0)] * 2)

    ((attachment,),), (mail,) = [post["attachments"] for post in slack.posts], mailbox.messages
    assert attachment["title"] == mail["Subject"] == "8 requests are waiting for review"
    pages = [*(f"{server}/reviews/{thread}" for thread in threads[:5]), f"{server}/reviews"]
    for text in (attachment["text"], mail.get_body(["plain"]).get_content(), mail.get_body().get_content()):
        assert re.findall(r"https?://[\w.:/-]+", text) == pages
        assert not re.search(r"<!|@|<a|other\.test|\]\(", text)


def test_a_refusal_is_retried_and_the_url_stays_secret(db, slack, server, http, caplog):
    notify(db, "add", SLACK)
    slack.refusals = [("channel_is_archived", 410), ("invalid_token", 403)]
    tried = notify(db, "test")
    assert (tried.exit_code, tried.stdout, "410" in tried.stderr) == (1, "1: failed\n", True)

    ask(http)
    eventually(lambda: db.value("select last_result from gateledger.notice_targets") == "failed")
    db.rows("update gateledger_private.notice_targets set quiet_until = now()")
    eventually(lambda: slack.posts)
    assert notify(db, "test", 1).stdout == "1: sent\n"

    listed, exported = notify(db, "list").stdout, db.cli("export").stdout
    assert "slack" in listed
    assert "madeUpSecret" not in listed + exported + caplog.text + http.get("/health").text
    assert (notify(db, "remove", 1).exit_code, notify(db, "test").exit_code) == (0, 1)


def test_a_burst_fits_each_service_and_still_counts_every_request(db, server, http, monkeypatch):
    texts = {}

    async def discord(request):
        texts[NotifyDiscord] = (await request.json())["content"]
        return JSONResponse({})

    async def pushover(request):
        (texts[NotifyPushover],) = parse_qs((await request.body()).decode())["message"]
        return JSONResponse({"status": 1})

    routes = [Route("/pushover", pushover, methods=["POST"]), Route("/{path:path}", discord, methods=["POST"])]
    with asgi_server(lambda _: Starlette(routes=routes)) as url:
        monkeypatch.setattr(NotifyDiscord, "notify_url", url)
        monkeypatch.setattr(NotifyPushover, "notify_url", f"{url}/pushover")
        for target in (f"discord://{'1' * 18}/{'a' * 64}", f"pover://{'u' * 30}@{'a' * 30}"):
            assert notify(db, "add", target).exit_code == 0
        db.rows("update gateledger_private.notice_targets set quiet_until = 'infinity'")
        for n in range(8):
            ask(http, task=f"task {n}", subject="s" * 200, summary="m" * 200)
        db.rows("update gateledger_private.notice_targets set quiet_until = now()")
        eventually(lambda: db.rows("select last_result from gateledger.notice_targets") == [("sent",)] * 2)

    assert len(texts) == 2
    for service, text in texts.items():
        assert service.body_maxlen / 2 < len(text) <= service.body_maxlen
        assert text.endswith(f"And {8 - text.count('asks to run')} more: {server}/reviews")


def test_a_slow_receiver_is_waited_for_and_a_silent_one_may_have_the_message(slack, mailbox):
    slack.delay = 4.5  # Apprise would give up after 4.
    assert notices.send(SLACK, "Title", ["Body"]) == "sent"
    slack.delay = mailbox.delay = 3
    assert notices.send(f"{SLACK}?rto=0.5", "Title", ["Body"]) == "unconfirmed"
    assert notices.send(f"{mailbox.url}&cto=2", "Title", ["Body"]) == "unconfirmed"
    eventually(lambda: (len(slack.posts), len(mailbox.messages)) == (2, 1))


def test_a_receiver_that_never_got_the_message_has_failed():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        place = f"127.0.0.1:{silent.getsockname()[1]}"
        for url in (f"jsons://{place}?", f"mailto://{place}?smtp=127.0.0.1&from=a@example.com&to=b@example.com&"):
            assert notices.send(f"{url}cto=0.2", "Title", ["Body"]) == "failed"


@pytest.mark.parametrize("more", [",gone@example.com", "&cc=gone@example.com"])
def test_a_message_that_only_some_recipients_take_is_not_sent_again(db, mailbox, server, http, more):
    notify(db, "add", mailbox.url + more)
    ask(http)
    eventually(lambda: db.rows("select last_result, waiting from gateledger.notice_targets") == [("partial", 0)])
    assert len(mailbox.messages) == 1


@pytest.mark.parametrize("url", ["slack://", "nothing://a-secret", "a-secret"])
def test_a_url_that_apprise_cannot_use_is_refused_without_repeating_it(url, tmp_path):
    refused = run("notify", "add", url, "--data-dir", tmp_path)
    assert (refused.exit_code, "Apprise cannot send" in refused.stderr, "secret" in refused.stderr) == (1, True, False)
