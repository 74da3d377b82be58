import json
import tomllib

from support.database import ROOT

POLICY = ROOT / "tests" / "py" / "support" / "limits.toml"


def apply_example_policy(db, **settings):
    db.rows("select gateledger.apply_policy(%s)", tomllib.loads(POLICY.read_text()) | settings)


def session_token(db, name="reviewer"):
    """A person's live sign-in, made without a password."""
    db.rows(
        "insert into gateledger_private.people (name, name_key)"
        " values (%s, gateledger_private.name_key(%s)) on conflict do nothing",
        *(name, name),
    )
    return db.value("select gateledger_private.open_sign_in(id) from gateledger_private.people where name = %s", name)


def call_as(connection, credential, function, *arguments):
    """Call a public function with a key or a sign-in, as a service would."""
    values = [json.dumps(argument) if isinstance(argument, dict) else argument for argument in arguments]
    with connection.transaction():
        connection.execute("select set_config('gateledger.credential', %s, true)", [credential])
        return connection.execute(
            f"select gateledger.{function}({', '.join(['%s'] * len(values))})", values
        ).fetchone()[0]


def review(db, thread_id, action, message=None, revision_id=None):
    """A signed-in person answers a thread's current revision, through the people's login."""
    token = session_token(db)
    with db.connect(db.people_url) as connection:
        revision_id = revision_id or call_as(connection, token, "get_review", thread_id)["revision_id"]
        return call_as(connection, token, "review_thread", thread_id, revision_id, action, message)


def revision_event(decision, revision_id, payload, base=None):
    """The body of an event that revises a decision's thread."""
    call = {"tool_name": decision["tool_name"], "subject": "Revised", "request_payload": payload}
    return {
        "event_type": f"revision.{decision['task_id']}.{decision['thread_id']}",
        "event_summary": "Revised",
        "payload": {"revision": {"revision_id": revision_id, "base_revision_id": base, **call}},
    }


def ask(http, amount=500, task="task.1", **fields):
    body = {"tool_name": "issue_refund", "subject": "Refund", "payload": {"amount": amount}, **fields}
    response = http.post(f"/api/agent/tasks/{task}/requests", json=body)
    assert response.status_code == 200, response.text
    return response.json()


def poll(http, decision, **query):
    return http.get("/api/agent/decisions", params={"thread_id": decision["thread_id"], **query})
