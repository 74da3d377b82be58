"""schemathesis calls every operation of the OpenAPI document, with valid and invalid input, and checks each answer."""

import json
import re
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from support.drills import Agent

CHECKS = "not_a_server_error,response_schema_conformance"
WRITTEN = "select kind, count(*) from gateledger_private.sealable_rows group by kind"


def with_examples(node, values):
    """Give the fuzzer values that exist. By chance alone, nearly every call would stop at the first check."""
    schemas = {node["name"]: node["schema"]} if {"in", "schema"} <= node.keys() else node.get("properties", {})
    for name in schemas.keys() & values.keys():
        schemas[name]["examples"] = [values[name]]
    return node


def distinct_paths(paths):
    """Leave out what would only repeat another operation: the /rpc twin of a route, and all views but one."""
    routed = {
        operation["operationId"] for path in paths if path.startswith("/api/") for operation in paths[path].values()
    }
    twins = {f"/rpc/{name}" for name in routed - {"search_decisions"}}  # Whose filters are nested under /rpc.
    views = {path for path in paths if path.startswith("/rest/v1/")} - {"/rest/v1/threads"}
    return {path: item for path, item in paths.items() if path not in twins | views}


@pytest.mark.slow
def test_every_answer_fits_its_schema_and_none_is_a_server_error(db, server, http, tmp_path):
    key = db.key("fuzzer", "record,request,audit")
    agent = Agent(server, key)
    decision = db.record({"title": "a row to find"})
    values = {
        **dict.fromkeys(("id", "corrects_id"), decision),
        **dict.fromkeys(("subject", "event_type", "surface", "query"), "shop"),
        **{"gate": "pr_merge", "task_id": "task", "tool_name": "refund", "risk_level": "low", "expires_in": 1},
        **{"outcome": "reverted", "artifact_url": "https://git.example.com/shop/pull/1"},
        **{"signature": agent.token(db), "thread_id": agent.open_thread(expires_in=1)},
    }
    document = http.get("/openapi.json").json(object_hook=lambda node: with_examples(node, values))
    paths, document["paths"] = document["paths"], distinct_paths(document["paths"])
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

    # By now the views have rows to hold to their schemas.
    for path in [path for path in paths if path.startswith("/rest/v1/")]:
        schema = paths[path]["get"]["responses"]["200"]["content"]["application/json"]["schema"]
        rows = agent.get(path, limit=20).raise_for_status().json()
        jsonschema.validate(rows, {**schema, "components": document["components"]})
