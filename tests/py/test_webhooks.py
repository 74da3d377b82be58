import socket
from datetime import datetime

import pytest
from standardwebhooks import Webhook
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from support.approvals import ask, review
from support.database import run
from support.servers import asgi_server, eventually, serving


class Receiver:
    def __init__(self):
        self.received, self.statuses, self.headers = [], [], {"Location": "/moved"}

    async def receive(self, request):
        self.received.append((request.url.path, await request.body(), dict(request.headers)))
        return Response(status_code=self.statuses.pop(0) if self.statuses else 204, headers=self.headers)

    def verified(self, path, secret):
        return [Webhook(secret.strip()).verify(body, headers) for at, body, headers in self.received if at == path]


@pytest.fixture
def receiver():
    receiver = Receiver()
    app = Starlette(routes=[Route("/{path}", receiver.receive, methods=["GET", "POST"])])
    with asgi_server(lambda _: app) as receiver.url:
        yield receiver


def delivered(db):
    return db.value("select count(*) from gateledger.webhook_deliveries where status = 'delivered'")


def test_each_action_and_expiry_is_posted_once_by_several_servers(db, server, http, receiver):
    secret = db.cli("webhook", "set", "agent", f"{receiver.url}/agent").stdout
    reviewers_secret = db.cli("webhook", "set", "--reviewers", f"{receiver.url}/people").stdout

    with serving(db, public_url=server), serving(db, public_url=server):
        for action in ("approve", "reject", "request_changes", "comment"):
            asked = ask(http, task=action, workflow_name="Refunds", task_label="é")
            review(db, asked["thread_id"], action, "Because")
        ask(http, task="late", expires_in=1)
        http.headers["X-API-Key"] = db.key("other")
        review(db, ask(http, task="theirs")["thread_id"], "reject")
        eventually(lambda: delivered(db) == 11)

    news = receiver.verified("/agent", secret)
    assert sorted((item["task_id"], item["decision"]) for item in news) == [
        *(("approve", "approved"), ("comment", "pending_review"), ("late", "rejected")),
        *(("reject", "rejected"), ("request_changes", "changes_requested")),
    ]
    (comment,) = [item for item in news if item["type"] == "thread.commented"]
    assert datetime.fromisoformat(comment.pop("timestamp")).tzinfo is not None
    assert comment == {
        "type": "thread.commented",
        "thread_id": asked["thread_id"],
        "task_id": "comment",
        "revision_id": "original",
        "decision": "pending_review",
        "message": "Because",
        "workflow_name": "Refunds",
        "task_label": "é",
    }
    announced = receiver.verified("/people", reviewers_secret)
    assert len(announced) == 6
    assert f"{server}/reviews/{asked['thread_id']}" in [item["url"] for item in announced]
    assert not any(b"gla_" in body or b"amount" in body for _, body, _ in receiver.received)
    assert "HTTP 204" in db.cli("webhook", "list").stdout


@pytest.mark.slow
def test_a_failure_is_retried_and_a_redirect_is_not_followed(db, http, receiver):
    secret = db.value("select gateledger.set_webhook('agent', %s)", f"{receiver.url}/agent")
    receiver.statuses = [307]
    review(db, ask(http)["thread_id"], "approve")
    eventually(lambda: delivered(db))
    assert len(receiver.received) == len(receiver.verified("/agent", secret)) == 2
    assert len({headers["webhook-id"] for _, _, headers in receiver.received}) == 1

    assert db.cli("webhook", "remove", "agent").returncode == 0
    assert "No webhooks" in db.cli("webhook", "list").stdout


def test_a_receiver_that_hangs_holds_up_no_other(db, http, receiver):
    db.key("stuck")
    # It takes connections into its backlog, and never answers.
    with socket.create_server(("127.0.0.1", 0)) as stuck:
        db.rows("select gateledger.set_webhook('stuck', %s)", f"http://127.0.0.1:{stuck.getsockname()[1]}/")
        db.rows(
            "insert into gateledger_private.webhook_outbox (webhook_id, body)"
            " select id, '{}' from gateledger_private.webhooks, generate_series(1, 250)"
        )
        db.rows("select gateledger.set_webhook('agent', %s)", f"{receiver.url}/agent")
        review(db, ask(http)["thread_id"], "approve")
        eventually(lambda: delivered(db))
        assert db.value("select count(*) from gateledger.webhook_deliveries where attempts > 0") < 50


def test_retry_after_is_kept_to_and_a_new_secret_loses_nothing(db, http, receiver):
    old = db.value("select gateledger.set_webhook('agent', %s)", f"{receiver.url}/agent")
    receiver.statuses, receiver.headers = [503], {"Retry-After": "3600"}
    review(db, ask(http)["thread_id"], "approve")
    eventually(lambda: db.value("select paused_until > now() + '59 minutes' from gateledger_private.webhooks"))

    new = run("webhook", "rotate", "agent", "--database-url", db.owner_url).stdout
    receiver.received.clear()
    db.rows("update gateledger_private.webhooks set paused_until = now()")
    eventually(lambda: delivered(db))
    assert receiver.verified("/agent", new) == receiver.verified("/agent", old) != []
