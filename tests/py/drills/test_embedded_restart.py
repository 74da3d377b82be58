"""The embedded Postgres comes back after it gives up, as on a full disk, and is not blamed or awaited in vain."""

import os
import shutil
import signal
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx
import pytest

from gateledger.embedded import cluster as clusters
from gateledger.embedded import instance
from gateledger.problem import Problem
from support.database import GATELEDGER
from support.drills import empty_cluster
from support.servers import ServeProcess, eventually


@pytest.mark.slow
def test_postgres_that_ends_itself_is_started_again_and_a_full_disk_is_named(caplog, monkeypatch):
    with empty_cluster() as cluster, instance.running(cluster.data_dir, then_stop=True, install=False):
        # Like a failed recovery, this leaves neither a clean shutdown nor a pid file.
        cluster.account.run(cluster.bin / "pg_ctl", "stop", "-D", cluster.pgdata, "-m", "immediate")
        eventually(lambda: "was started again" in caplog.text)

        with cluster.locked():
            cluster.stop()
            assert not cluster.has_crashed()
            full = shutil.disk_usage(cluster.home)._replace(free=0)
            monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
            (cluster.pgdata / "postgresql.auto.conf").write_text("it cannot start")
            with pytest.raises(Problem, match="Its disk is full"):
                cluster.start()


@pytest.fixture(scope="module")
def embedded():
    with empty_cluster() as cluster:
        yield cluster


@pytest.mark.slow
def test_a_suspended_postgres_freezes_neither_the_server_nor_a_command(embedded, monkeypatch):
    monkeypatch.setattr(clusters, "_ANSWER_SECONDS", 0)
    with ServeProcess("--data-dir", embedded.data_dir) as served, httpx.Client(timeout=20) as http:
        assert http.get(f"{served.url}/health").status_code == 200
        postmaster = int((embedded.pgdata / "postmaster.pid").read_text().split()[0])
        with embedded.connect() as connection:
            os.kill(postmaster, signal.SIGSTOP)
            try:
                with pytest.raises(Problem, match="running but does not answer"):
                    embedded.start()
                # Connections that it has already made go on working.
                assert http.get(f"{served.url}/health").status_code == 200
                connection.execute(
                    "select pg_terminate_backend(pid) from pg_stat_activity where datname = 'gateledger'"
                )
                for _ in range(2):
                    eventually(lambda: http.get(f"{served.url}/health").status_code == 503)
            finally:
                os.kill(postmaster, signal.SIGCONT)
        eventually(lambda: http.get(f"{served.url}/health").status_code == 200)
    assert "crashed" not in served.output


@pytest.mark.slow
def test_the_server_raises_its_limit_on_descriptors_and_says_when_they_run_out(embedded):
    limited = ("sh", "-c", 'ulimit -Sn 64; ulimit -Hn 128; exec "$@"', "sh", GATELEDGER, "serve", "--port", "0")
    with ServeProcess("--data-dir", embedded.data_dir, command=limited) as served, ExitStack() as clients:

        def connect(count):
            for _ in range(count):
                clients.enter_context(socket.create_connection(("127.0.0.1", urlsplit(served.url).port)))

        connect(64)
        assert httpx.get(f"{served.url}/health", timeout=60).status_code == 200
        connect(64)
        assert "run out of file descriptors" in served.process.stdout.readline()
        clients.close()
    assert not [word for word in ("crashed", "unreachable") if word in served.output]
