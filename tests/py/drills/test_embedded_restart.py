"""The embedded Postgres comes back after it gives up, as it does on a full disk."""

import shutil

import pytest

from gateledger.embedded import instance
from gateledger.problem import Problem
from support.drills import empty_cluster
from support.servers import eventually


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
