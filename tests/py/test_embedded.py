"""The command line, as a new user meets it."""

import json
import os
import re
import signal
import subprocess
import sys
import zipfile

import httpx
import pytest

from gateledger.cli import welcome
from gateledger.embedded.cluster import Cluster
from support.database import ROOT, gateledger, run
from support.servers import McpClient, ServeProcess, eventually


@pytest.fixture
def data_dir(tmp_path):
    # Too long for a socket, with a space in it, and out of the postgres account's reach when run as root.
    folder = tmp_path / ("my data " + "x" * 100)
    yield folder
    Cluster(folder).stop()


@pytest.mark.slow
def test_first_start_restart_and_recovery(data_dir):
    with ServeProcess("--data-dir", data_dir) as first:
        curl = re.search(r"curl .*", first.output)[0]
        assert json.loads(subprocess.check_output(curl, shell=True, stderr=subprocess.DEVNULL))["gate_decisions"] == []
        config = json.loads(re.search(r"(?ms)^\{.*?^\}", first.output)[0])["mcpServers"]["gateledger"]
        key = config["headers"]["Authorization"].removeprefix("Bearer ")
        mcp = McpClient(first.url, key, config["url"].split("?")[1])
        assert mcp.url == config["url"]
        assert not mcp.call("record_gate_decision", gate="pr", surface="shop", entry={"title": "kept"}).is_error
    assert (first.process.returncode, "Traceback" in first.output) == (0, False)
    assert not (data_dir / "cluster/data/postmaster.pid").exists()

    with ServeProcess("--data-dir", data_dir, "--workers", "2") as second:
        assert "glk_" not in second.output

        def listing():
            return httpx.get(f"{second.url}/api/v1/gate_decisions", headers={"X-API-Key": key}, timeout=30)

        assert listing().json()["gate_decisions"][0]["title"] == "kept"
        assert gateledger("db", "stop", "--data-dir", data_dir).stdout == "Stopped.\n"
        for down in (listing(), httpx.get(f"{second.url}/health", timeout=30)):
            assert (down.status_code, down.json()["code"], "Retry-After" in down.headers) == (
                503,
                "unavailable",
                True,
            )

        url = gateledger("db", "url", "--data-dir", data_dir).stdout.strip()
        settings = "select current_setting('fsync'), current_setting('listen_addresses'), lower('É')"
        assert subprocess.check_output([Cluster(data_dir).bin / "psql", "-XAtc", settings, url], text=True) == "on||é\n"
        eventually(lambda: listing().status_code == 200)
        assert gateledger("person", "add", "reviewer", "--data-dir", data_dir).stdout.startswith(second.url)
        second.stop(signal.SIGTERM)
    # Once for each of two halves in each of two workers, at most.
    assert 1 <= second.output.count("The database is unreachable") <= 4
    assert "pool-" not in second.output
    assert not (data_dir / "cluster/data/postmaster.pid").exists()


@pytest.mark.parametrize(
    "command", ["verify", "checkpoint", "export", "db diff", "key list", "key revoke x", "policy show"]
)
def test_a_mistyped_folder_does_not_pass_for_an_empty_record(data_dir, command):
    refused = run(*command.split(), "--data-dir", data_dir)
    assert (refused.exit_code, "There is no ledger in" in refused.stderr, data_dir.exists()) == (1, True, False)


@pytest.mark.parametrize("command", ["db url", "db stop", "verify"])
def test_a_cluster_folder_that_is_the_users_own_is_left_alone(data_dir, command):
    (data_dir / "cluster/new").mkdir(parents=True)
    before = {path: path.stat().st_mode for path in data_dir.rglob("*")}
    assert "is not gateledger's" in run(*command.split(), "--data-dir", data_dir).stderr
    assert {path: path.stat().st_mode for path in data_dir.rglob("*")} == before


def test_missing_binaries_are_explained(data_dir, monkeypatch):
    monkeypatch.setenv("GATELEDGER_PG_BIN", str(data_dir))
    assert "holds no Postgres server" in gateledger("db", "url", "--data-dir", data_dir).stderr


@pytest.mark.slow
def test_keys_and_gates(db, server):
    def status(key):
        return httpx.get(f"{server}/api/v1/gate_decisions", headers={"X-API-Key": key.strip()}, timeout=60).status_code

    key = db.cli("key", "create", "[bold]bot", "--scope", "read,record").stdout
    assert re.fullmatch(r"glk_[0-9a-f]{64}\n", key)
    assert re.search(r"\[bold\]bot +read,record", db.cli("key", "list").stdout)
    rotated = db.cli("key", "rotate", "[bold]bot").stdout
    assert (status(key), status(rotated)) == (401, 200)
    db.cli("key", "revoke", "[bold]bot")
    assert status(rotated) == 401
    assert "read, record, request and audit" in db.cli("key", "create", "x", "--scope", "write").stderr

    db.cli("gate", "add", "Deploy", "--artifact-key", "release")
    assert re.search(r"deploy +release", db.cli("gate", "list").stdout)


@pytest.mark.slow
def test_a_wheel_serves_outside_the_checkout(tmp_path, data_dir):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    environment = {"PYTHONPATH": str(tmp_path / "site"), "GATELEDGER_PG_BIN": str(Cluster(data_dir).bin)}

    where = "from gateledger.schema.script import DB; print(DB)"
    found = subprocess.check_output([sys.executable, "-c", where], env=environment, cwd=tmp_path, text=True)
    assert found.strip() == str(tmp_path / "site/gateledger/db")
    for command, says in [("db sql --logins", "create role gateledger_owner"), ("policy example", "[tools.")]:
        assert says in gateledger(*command.split(), env=environment, cwd=tmp_path).stdout
    with ServeProcess("--data-dir", data_dir, env=environment, cwd=tmp_path) as served:
        assert httpx.get(f"{served.url}/login", timeout=30).status_code == 200
        served.stop(signal.SIGHUP)
    assert not (data_dir / "cluster/data/postmaster.pid").exists()


def test_a_first_start_prints_no_secret_into_systemds_journal(db, capfd, monkeypatch):
    output = os.fstat(1)
    monkeypatch.setenv("JOURNAL_STREAM", f"{output.st_dev}:{output.st_ino}")
    welcome.greet(db.owner_url, "http://localhost")
    said = capfd.readouterr().out
    assert ("key create" in said, "glk_" in said, "/password/" in said) == (True, False, False)
