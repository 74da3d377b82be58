"""Backup, restore, and the move from the embedded cluster to another Postgres."""

import os
import subprocess
from types import SimpleNamespace

import pytest
from psycopg.conninfo import make_conninfo

from gateledger.embedded import instance
from gateledger.schema import installer
from support.approvals import review
from support.database import Db, gateledger, run
from support.drills import DECISIONS, Agent, Writers, empty_cluster, opened, own_cluster
from support.servers import serving


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """A backup of an embedded cluster, taken under load. One of its open tokens was spent afterwards."""
    folder = tmp_path_factory.mktemp("backup")
    made = SimpleNamespace(file=folder / "my ledger.dump", checkpoint=folder / "checkpoint")
    with own_cluster() as cluster, opened(cluster) as db, serving(db) as url:
        made.key = db.key()
        agent = Agent(url, made.key)
        db.note(db.record({"title": "été", "file": "cart_total.py"}))
        made.token, made.thread = agent.token(db, "approved"), agent.open_thread()
        with Writers(made.key, url, count=2) as writers:
            writers.progress(10)
            made.checkpoint.write_text(gateledger("checkpoint", "--data-dir", cluster.data_dir).stdout)
            made.titles = set(writers.acknowledged)
            assert gateledger("db", "backup", made.file, "--data-dir", cluster.data_dir).returncode == 0
        assert agent.spend(made.token, "approved") == "valid"
    assert made.file.stat().st_mode & 0o777 == 0o600
    return made


@pytest.fixture
def managed(cluster, request):
    """An empty database on another server, whose owner is no superuser."""
    name = f"moved_{abs(hash(request.node.name))}"
    with cluster.connect() as connection:
        connection.execute(f"create database {name} owner {instance.OWNER} template template0 locale 'C'")
        db = Db(cluster.url(database=name))
        with db.connection:
            yield db
        connection.execute(f"drop database {name} with (force)")


def assert_whole(db, backup):
    assert db.cli("verify", "--checkpoint", backup.checkpoint).returncode == 0
    assert backup.titles <= {title for (title,) in db.rows("select title from gateledger.decisions")}
    assert db.value("select weakened from gateledger_app.install_status()") == []
    with serving(db) as url:
        agent = Agent(url, backup.key)
        assert [found["title"] for found in agent.get(DECISIONS, query="CART_total").json()["gate_decisions"]] == [
            "été"
        ]
        assert agent.record("after").status_code == 201
        assert agent.spend(backup.token, "approved") == "voided"
        approved = agent.get("/api/agent/decisions", task_id="approved").json()
        assert (approved["next_action"], "approval_token" in approved) == ("stop", False)
        review(db, backup.thread, "approve")
        assert agent.spend(agent.poll(backup.thread).json()["approval_token"]) == "valid"


@pytest.mark.slow
def test_restore_into_a_new_data_directory_after_a_failed_attempt(backup, tmp_path):
    (tmp_path / "cut").write_bytes(backup.file.read_bytes()[:-200])
    with empty_cluster() as cluster:
        assert run("db", "restore", tmp_path / "cut", "--data-dir", cluster.data_dir).exit_code == 1
        assert not (cluster.pgdata / "postmaster.pid").exists()
        assert "There is no ledger in" in run("verify", "--data-dir", cluster.data_dir).stderr

        restored = gateledger("db", "restore", backup.file, "--data-dir", cluster.data_dir)
        assert restored.returncode == 0, restored.stderr
        with opened(cluster) as db:
            assert_whole(db, backup)
        assert "never overwrites" in gateledger("db", "restore", backup.file, "--data-dir", cluster.data_dir).stderr


@pytest.mark.slow
def test_move_to_a_managed_postgres_after_failed_attempts(backup, managed, tmp_path):
    whole = backup.file.read_bytes()
    for content, said in ((b"{}\n", "Cannot read"), (whole[:-200], "nothing was changed")):
        (tmp_path / "bad").write_bytes(content)
        assert said in managed.cli("db", "restore", tmp_path / "bad").stderr
    restored = managed.cli("db", "restore", backup.file)
    assert restored.returncode == 0, restored.stderr
    assert_whole(managed, backup)


@pytest.mark.parametrize("like", [False, True])
def test_extensions_that_were_in_a_schema_of_their_own_restore(empty, managed, tmp_path, like):
    extensions = "create schema extensions; create extension pgcrypto schema extensions"
    source = Db(empty())
    with source.connection:
        source.rows(extensions)
        installer.install(source.url)
        source.record({"r": "extensions.hmac( public.gin_trgm_ops"})
    assert source.cli("db", "backup", tmp_path / "dump").returncode == 0
    if like:
        managed.rows(f"set role {instance.OWNER}; {extensions}; reset role")
    restored = managed.cli("db", "restore", tmp_path / "dump")
    assert restored.returncode == 0, restored.stderr
    assert managed.search(query="extensions.hmac( public.gin_trgm_ops") == [1]
    assert managed.key().startswith("glk_")


def test_a_database_that_has_the_extensions_elsewhere_takes_a_backup(backup, managed):
    managed.rows(f"""set role {instance.OWNER}; create schema "Add ons"; create extension pg_trgm schema "Add ons" """)
    restored = managed.cli("db", "restore", backup.file, "--extensions-schema", "more")
    assert restored.returncode == 0, restored.stderr
    managed.rows("reset role")
    assert_whole(managed, backup)


def test_plain_pg_restore_voids_tokens_too(backup, managed, cluster):
    subprocess.run([cluster.bin / "pg_restore", "-1", "-d", managed.owner_url, backup.file], check=True)
    assert_whole(managed, backup)


def test_a_backup_that_needs_a_newer_pg_restore_than_the_servers_restores(
    backup, managed, cluster, tmp_path, monkeypatch
):
    """Stand-ins for two versions: the server's cannot read the archive, and the newer writes a setting that is new."""
    real = cluster.bin / "pg_restore"
    scripts = {
        "same": f'[ "$1" = --version ] && exec {real} "$1"; echo unsupported version in file header >&2; exit 1',
        "newer": f'[ "$1" = --version ] && exec echo 99; [ "$1" = --list ] || echo "SET transaction_timeout = 0;"'
        f'; exec {real} "$@"',
    }
    for name, script in scripts.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "pg_restore").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name / "pg_restore").chmod(0o755)
    (tmp_path / "newer" / "psql").symlink_to(cluster.bin / "psql")
    monkeypatch.setenv("GATELEDGER_PG_BIN", str(tmp_path / "same"))
    monkeypatch.setenv("PATH", str(tmp_path / "newer"), prepend=os.pathsep)
    restored = managed.cli("db", "restore", backup.file)
    assert restored.returncode == 0, restored.stderr
    assert_whole(managed, backup)


def test_a_backup_of_nothing_is_refused(managed, db, tmp_path):
    (tmp_path / "dump").write_text("older")
    command = ("db", "backup", tmp_path / "dump", "--force")
    assert "no ledger in" in gateledger(*command, "--data-dir", tmp_path / "typo").stderr
    assert "not installed" in managed.cli(*command).stderr
    as_agent = make_conninfo(db.url, user=instance.AGENTS)
    assert "permission denied" in gateledger(*command, "--database-url", as_agent).stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("dump", "older")]


def test_another_major_versions_data_is_explained_and_left_alone():
    with empty_cluster() as cluster:
        cluster.make_home()
        cluster.pgdata.mkdir()
        (cluster.pgdata / "PG_VERSION").write_text("99\n")
        refused = gateledger("db", "url", "--data-dir", cluster.data_dir)
        assert [path.name for path in cluster.pgdata.iterdir()] == ["PG_VERSION"]
    assert refused.returncode == 1
    for said in ("made by Postgres 99", "Nothing was changed", "gateledger db backup", "gateledger db restore"):
        assert said in refused.stderr
