"""Neither our log nor the embedded cluster's holds a key, a token or a payload, even when things go wrong."""

import socket
from urllib.parse import urlsplit

import httpx
import psycopg
import pytest

from support.drills import DECISIONS, Agent, opened, own_cluster
from support.servers import McpClient, ServeProcess, eventually, raw_tool_call

PRIVATE = "kingfisher"


@pytest.mark.slow
def test_logs_hold_no_secrets():
    with own_cluster() as cluster, opened(cluster) as db:
        key = db.key()
        with socket.socket() as deaf:
            deaf.bind(("127.0.0.1", 0))
            hook = f"http://127.0.0.1:{deaf.getsockname()[1]}/{PRIVATE}"
            secret = db.value("select gateledger.set_webhook('agent', %s)", hook)
            with ServeProcess("--data-dir", cluster.data_dir) as served:
                token = misuse(db, served.url, key)
                eventually(
                    lambda: db.rows("select 1 from gateledger_private.webhook_outbox where last_result is not null")
                )
        logs = served.output + (cluster.home / "postgres.log").read_text()

    assert "CheckViolation" in served.output
    assert "ready to accept connections" in logs
    for private in (key, token, secret, PRIVATE):
        assert private not in logs


def misuse(db, url, key):
    agent, mcp = Agent(url, key), McpClient(url, key)
    token = agent.token(db, payload={"note": PRIVATE})
    assert agent.spend(token, payload={"note": PRIVATE * 2}) == "call_mismatch"
    assert agent.spend(token) == "valid"
    assert agent.get(DECISIONS, query=PRIVATE, **{"from": PRIVATE}).status_code == 422
    assert Agent(url, key + PRIVATE).record(PRIVATE).status_code == 401
    assert mcp.call("record_gate_decision", gate=PRIVATE, surface="shop", entry={"title": PRIVATE}).is_error

    with httpx.Client(base_url=url, headers=agent.headers, timeout=60) as http:
        assert http.post(DECISIONS, content=f'{{"entry": "{PRIVATE}').status_code == 422
        assert raw_tool_call(http, "record_gate_decision", f'{{"entry": {PRIVATE}').status_code >= 400
        assert "error" in raw_tool_call(http, PRIVATE, f'"{PRIVATE}"').text
        notification = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": [PRIVATE]}}
        http.post("/mcp?tool_groups=gate_decisions", json=notification, headers={"Accept": "application/json"})

    # A client that hangs up in the middle of its body.
    with socket.create_connection(("127.0.0.1", urlsplit(url).port)) as hasty:
        head = f"POST {DECISIONS} HTTP/1.1\r\nHost: localhost\r\nX-API-Key: {key}\r\nContent-Length: 99\r\n\r\n"
        hasty.sendall(f"{head}{PRIVATE}".encode())

    # A service that calls the SQL, with its values in the statement.
    with db.connect(db.agents_url) as service, pytest.raises(psycopg.Error, match=PRIVATE):
        service.execute(f"select gateledger.record_decision('{PRIVATE}', '{token}', '{{}}')")

    # A fault of ours, whose error quotes the whole row.
    db.rows("alter table gateledger_private.gate_decisions add constraint broken check (false) not valid")
    assert agent.record(PRIVATE).status_code == 500
    with httpx.Client(base_url=url, headers=agent.headers, timeout=60) as http:
        entry = f'{{"gate": "pr", "surface": "shop", "entry": {{"title": "{PRIVATE}"}}}}'
        assert "failed" in raw_tool_call(http, "record_gate_decision", entry).text
    return token
