"""Made-up secrets in generated calls reach no dump, export, notice or log, and no program's name is hidden."""

import json
import re

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.approvals import ask, poll, review
from support.database import run
from support.drills import opened, own_cluster
from support.servers import ServeProcess, asgi_server, eventually

# Every secret holds this, so one search finds any of them, whole or cut short.
MARK = "Zq9X"
ALNUM = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
WORDS = st.builds("{}{}{}7".format, st.text(ALNUM, max_size=3), st.just(MARK), st.text(ALNUM + "!%+-._~", max_size=20))
KNOWN = st.builds(
    "{}{}{}".format,
    st.sampled_from(["ghp_", "npm_", "sk-", "glpat-", "rk_" + "live_"]),
    st.just(MARK),
    st.text(ALNUM, min_size=32, max_size=40),
)
SECRETS = WORDS | KNOWN
PROGRAMS = st.sampled_from(["reboot", "python3", "./deploy.sh", "/sbin/halt", "docker-compose", "b2sum", "mkfs.ext4"])
PLACES = st.sampled_from(
    [
        "PGPASSWORD={secret} {program}",
        "env API_TOKEN='{secret}' {program}",
        'export STRIPE_KEY="{secret}"; {program}',
        "{program} --password {secret}",
        "{program} --client-secret={secret} -v",
        "{program} -H 'X-API-Key: {secret}'",
        '{program} -H "Authorization: Bearer {secret}"',
        "{program} 'https://example.com/?api_key={secret}&page=2'",
        "{program} postgres://app:{secret}@db/shop",
        "mysql -u root -p{secret} shop | {program}",
        "curl -s -u app:{secret} https://example.com | {program}",
        "aws configure set aws_secret_access_key {secret} && {program}",
        """{program} -d '{{"password": "{secret}"}}'""",
        # A program where a secret might be.
        "TOKEN=$({program} --token {secret}) make",
        "TOKEN=`{program}` make",
        "PASSWORD= {program}",
        "PASSWORD={secret};{program}",
        "SECRET={program}; $SECRET",
        "sudo -p --password {program}",
        "A=token: {program}",
        "echo 'TOKEN=';{program};''",
    ]
)
STEPS = st.tuples(PLACES, PROGRAMS, SECRETS, st.sampled_from(["; ", " && ", " || ", "\n", " | "]))
NAMES = st.sampled_from(["password", "apiKey", "client_secret", "DB_PASSWORD", "access_token"])
SETTINGS = st.recursive(
    st.dictionaries(NAMES, SECRETS, min_size=1, max_size=2),
    lambda inner: st.lists(inner, min_size=1, max_size=2) | st.fixed_dictionaries({"db": inner}),
    max_leaves=3,
)


class Receiver:
    """Takes webhooks and notices."""

    def __init__(self):
        self.bodies = []

    async def __call__(self, scope, receive, send):
        if scope["type"] == "http":
            self.bodies.append((scope["path"], (await receive())["body"].decode()))
            await send({"type": "http.response.start", "status": 200, "headers": []})
            await send({"type": "http.response.body", "body": b"ok"})


def plant_secrets(db, http):
    @settings(max_examples=60)
    @given(st.lists(STEPS, min_size=1, max_size=3), SETTINGS, WORDS, KNOWN)
    def check(steps, nested, word, known):
        command = "".join(place.format(program=name, secret=secret) + joint for place, name, secret, joint in steps)
        payload = {"command": command, "settings": nested, "content": f"PORT=80\nJWT_SECRET={word}\n"}
        asked = ask(http, payload=payload, subject=command, summary=f"With {known}", preview=json.dumps(nested))

        [(subject, stored)] = db.rows(
            "select subject, payload ->> 'command' from gateledger.requests where thread_id = %s", asked["thread_id"]
        )
        for _, program, _, _ in steps:
            assert subject.count(program) == stored.count(program) == command.count(program)

        review(db, asked["thread_id"], "approve", f"Revoke {known} afterwards")
        proof = {"task_id": "task.1", "signature": poll(http, asked).json()["approval_token"]}
        assert http.post("/api/agent/approvals/validate", json=proof).json()["reason"] == "payload_required"
        assert http.post("/api/agent/approvals/validate", json=proof | {"payload": payload}).json()["valid"]

        event = {"event_type": "tool.failed", "event_summary": command, "payload": payload}
        assert http.post("/api/agent/tasks/task.1/events", json=event).is_success
        entry = {"gate": "pr_merge", "surface": "shop", "entry": {"title": f"It prints {known}"}}
        assert http.post("/api/v1/gate_decisions", json=entry).is_success
        # A refusal, whose error quotes what it was given.
        assert http.post("/api/v1/gate_decisions", json=entry | {"gate": word}).is_client_error

    check()


@pytest.mark.slow
def test_planted_secrets_are_kept_nowhere(pg):
    receiver = Receiver()
    with own_cluster() as cluster, opened(cluster) as db, asgi_server(lambda _: receiver) as url:
        key = db.key()
        db.rows("select gateledger.set_webhook(null, %s)", f"{url}/hook")
        added = run("notify", "add", url.replace("http", "json") + "/notice", "--data-dir", cluster.data_dir)
        assert added.exit_code == 0, added.output

        with (
            ServeProcess("--data-dir", cluster.data_dir) as served,
            httpx.Client(base_url=served.url, headers={"X-API-Key": key}, timeout=60) as http,
        ):
            ask(http, task="waiting", subject=f"PGPASSWORD={MARK} psql")
            eventually(lambda: {path for path, body in receiver.bodies if "psql" in body} == {"/hook", "/notice"})
            plant_secrets(db, http)

        db.rows("select gateledger.run_maintenance()")
        kept = {
            "dump": pg("pg_dump", db.url),
            "export": run("export", "--contents", cluster.data_dir / "contents", "--data-dir", cluster.data_dir).stdout,
            "contents": (cluster.data_dir / "contents").read_text(),
            "notices": repr(receiver.bodies),
            "our log": served.output,
            "Postgres's log": (cluster.home / "postgres.log").read_text(),
        }

    assert "JWT_SECRET" in kept["dump"]
    assert "JWT_SECRET" in kept["contents"]
    assert "ready to accept connections" in kept["Postgres's log"]
    assert [(name, found) for name, text in kept.items() for found in re.findall(f".{{,40}}{MARK}", text)[:3]] == []
