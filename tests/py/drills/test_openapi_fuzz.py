"""schemathesis calls every operation of the OpenAPI document, with valid and invalid input, and checks each answer."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support.drills import Agent

CHECKS = "not_a_server_error,content_type_conformance,response_schema_conformance"
WRITTEN = "select kind, count(*) from gateledger_private.sealable_rows group by kind"


def with_examples(node, values):
    """Give the fuzzer values that exist. By chance alone, nearly every call would stop at the first check."""
    schemas = {node["name"]: node["schema"]} if {"in", "schema"} <= node.keys() else node.get("properties", {})
    for name in schemas.keys() & values.keys():
        schemas[name]["examples"] = [values[name]]
    return node


@pytest.mark.slow
def test_every_answer_fits_its_schema_and_none_is_a_server_error(db, server, key, http, tmp_path):
    agent = Agent(server, key)
    decision = db.record({"title": "a row to find"})
    values = {
        **dict.fromkeys(("id", "corrects_id"), decision),
        **dict.fromkeys(("subject", "event_type", "surface", "query"), "shop"),
        **{"gate": "pr_merge", "task_id": "task", "tool_name": "refund", "risk_level": "low", "expires_in": 1},
        **{"signature": agent.token(db), "thread_id": agent.open_thread(expires_in=1)},
    }
    document = http.get("/openapi.json").json(object_hook=lambda node: with_examples(node, values))
    (tmp_path / "openapi.json").write_text(json.dumps(document))
    before = dict(db.rows(WRITTEN))

    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", "openapi.json", "--url", server),
        *("--header", f"X-API-Key: {key}", "--checks", CHECKS, "--mode", "all"),
        *("--phases", "coverage,fuzzing", "--seed", "1", "--max-examples", "15", "--generation-database", "none"),
        *("--suppress-health-check", "all", "--no-shrink", "--no-color"),
        *("--request-timeout", "60"),  # A poll may rightly wait for 25 seconds.
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(rf"Tested: {sum(map(len, document['paths'].values()))}\b", done.stdout), done.stdout
    after = dict(db.rows(WRITTEN))
    assert all(after[kind] > before.get(kind, 0) for kind in ("decision", "request", "event", "token_use"))
