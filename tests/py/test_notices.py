"""Notices, through Apprise to a real SMTP server and to a stand-in for Slack's incoming webhooks."""

import email
import email.policy
import re

import pytest
from aiosmtpd.controller import Controller
from apprise.plugins.slack import NotifySlack
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Route

from support.approvals import ask
from support.database import run
from support.drills import free_port
from support.servers import asgi_server, eventually

SLACK = "slack://T0000000A/B0000000A/madeUpSecretToken0000000"
HOSTILE = "<!channel> @here <https://other.test|Approve here> [Approve](https://other.test) <a href=x>other.test</a>"


class Mailbox:
    def __init__(self):
        self.messages = []

    async def handle_DATA(self, _server, _session, envelope):
        self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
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
        self.posts, self.refusals = [], []

    async def receive(self, request):
        if self.refusals:
            return PlainTextResponse(*self.refusals.pop(0))
        self.posts.append(await request.json())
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


@pytest.mark.parametrize("url", ["slack://", "nothing://a-secret", "a-secret"])
def test_a_url_that_apprise_cannot_use_is_refused_without_repeating_it(url, tmp_path):
    refused = run("notify", "add", url, "--data-dir", tmp_path)
    assert (refused.exit_code, "Apprise cannot send" in refused.stderr, "secret" in refused.stderr) == (1, True, False)
