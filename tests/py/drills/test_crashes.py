"""kill -9, under concurrent writes."""

import json
import signal
import threading

import pytest
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from support.approvals import review
from support.drills import Agent, Writers, free_port, kill_postgres, opened, own_cluster
from support.servers import ServeProcess, asgi_server, eventually


@pytest.mark.slow
def test_killing_the_server_and_postgres_loses_and_doubles_nothing():
    accepting, refused, delivered = threading.Event(), [], []

    async def hook(request):
        accepted = accepting.is_set()
        (delivered if accepted else refused).append((request.headers["webhook-id"], json.loads(await request.body())))
        return Response(status_code=204 if accepted else 503)

    with (
        own_cluster() as cluster,
        asgi_server(lambda _: Starlette(routes=[Route("/", hook, methods=["POST"])])) as receiver,
    ):
        with opened(cluster) as db:
            key = db.key()
            db.rows("select gateledger.set_webhook('agent', %s)", receiver)
        serve = ("--data-dir", cluster.data_dir, "--port", free_port())

        with ServeProcess(*serve) as first, Writers(key, first.url) as writers:
            agent = Agent(first.url, key)
            with opened(cluster) as db:
                spent, unspent = agent.token(db), agent.token(db)
            assert agent.spend(spent) == "valid"
            still_open = agent.open_thread()
            eventually(lambda: refused)
            assert agent.get("/health").json()["webhooks"]["waiting"] == 2

            writers.progress()
            first.stop(signal.SIGKILL)
            with ServeProcess(*serve) as second:
                writers.progress()
                assert writers.retries

                # Postgres alone: the server starts it again.
                kill_postgres(cluster)
                writers.progress()

                # Both at once, as when the machine's memory runs out.
                kill_postgres(cluster)
                second.stop(signal.SIGKILL)
            assert "Postgres had crashed, and was started again." in second.output

            accepting.set()
            with ServeProcess(*serve), opened(cluster) as db:
                writers.progress()
                writers.finish()
                writers.assert_all_kept_once(db)
                assert (agent.spend(spent), agent.spend(unspent)) == ("already_used", "valid")
                review(db, still_open, "approve")
                assert agent.spend(agent.poll(still_open).json()["approval_token"]) == "valid"

                # The backoff is real, and waiting it out would add nothing.
                db.rows(
                    "update gateledger_private.webhook_outbox set next_attempt_at = now() where delivered_at is null"
                )
                eventually(lambda: len(dict(delivered)) == 3)
                assert refused[0] in delivered
                eventually(lambda: agent.get("/health").json()["webhooks"]["waiting"] == 0)
        assert "automatic recovery in progress" in (cluster.home / "postgres.log").read_text()
