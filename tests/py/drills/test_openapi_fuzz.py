"""schemathesis calls every operation of the OpenAPI document, with valid and invalid input."""

import re
import subprocess
import sys
from pathlib import Path

from support.drills import Agent


def test_no_input_gives_a_server_error(db, server, key, http, tmp_path):
    db.note(db.record({"title": "a row to find"}))
    Agent(server, key).token(db)
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{server}/openapi.json"),
        *("--header", f"X-API-Key: {key}", "--checks", "not_a_server_error", "--mode", "all"),
        *("--phases", "coverage,fuzzing", "--seed", "1", "--max-examples", "25", "--generation-database", "none"),
        *("--suppress-health-check", "all", "--no-shrink", "--no-color"),
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=600, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    operations = sum(map(len, http.get("/openapi.json").json()["paths"].values()))
    assert re.search(rf"Tested: {operations}\b", done.stdout), done.stdout
    assert db.value("select count(*) from gateledger_private.approval_requests") > 1, "it never got past the key check"
