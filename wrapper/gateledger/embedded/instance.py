"""A cluster with gateledger in it: the database, its three logins and the schema."""

import fcntl
import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

import platformdirs
import psycopg

from gateledger import descriptors
from gateledger.embedded import upgrade
from gateledger.embedded.cluster import Cluster
from gateledger.problem import Problem
from gateledger.schema import check, script

DATABASE = "gateledger"
OWNER, AGENTS, PEOPLE = "gateledger_owner", "gateledger_agents", "gateledger_people"
_LOGINS = {
    OWNER: "createdb",
    AGENTS: "in role gateledger_recorder, gateledger_requester, gateledger_auditor",
    PEOPLE: "in role gateledger_human",
}


def default_data_dir() -> Path:
    return Path("/var/lib/gateledger") if os.geteuid() == 0 else platformdirs.user_data_path("gateledger")


@contextmanager
def running(data_dir: Path, *, then_stop: bool = False, install: bool = True, create: bool = True) -> Iterator[Cluster]:
    """A started cluster with a current schema. Without create, one that holds no ledger is refused.

    With then_stop it is started again whenever it crashes, and stopped at the end unless another command is using it.
    """
    cluster = Cluster(data_dir)
    if not create and not cluster.exists():
        raise _no_ledger(cluster)
    with cluster.locked():
        users = (cluster.data_dir / "users.lock").open("a")
        fcntl.flock(users, fcntl.LOCK_SH)
        cluster.start()
        create_database(cluster)
        url = cluster.url(OWNER, DATABASE)
        empty = not check.is_installed(url)
        if install and (create or not empty):
            try:
                upgrade.bring_up_to_date(cluster, url, users)
            except BaseException:
                users.close()
                raise
            empty = False
    try:
        if empty and not create:
            raise _no_ledger(cluster)
        with _supervised(cluster) if then_stop else nullcontext():
            yield cluster
    except BaseException:
        then_stop |= empty  # As after a failed restore: there is nothing to keep it running for.
        raise
    finally:
        users.close()
        if then_stop:
            stop_unless_used(cluster)


def stop_unless_used(cluster: Cluster) -> None:
    with cluster.locked(), (cluster.data_dir / "users.lock").open("a") as users, suppress(BlockingIOError):
        fcntl.flock(users, fcntl.LOCK_EX | fcntl.LOCK_NB)
        cluster.stop()


def _no_ledger(cluster: Cluster) -> Problem:
    return Problem(
        f"There is no ledger in {cluster.data_dir}. Check --data-dir, or give --database-url. "
        '"gateledger serve" starts a new ledger, and "gateledger db restore" loads a backup.'
    )


@contextmanager
def _supervised(cluster: Cluster) -> Iterator[None]:
    done = threading.Event()

    def watch() -> None:
        while not done.wait(1):
            try:
                with cluster.locked():
                    if cluster.has_crashed():
                        cluster.start()
                        logging.getLogger("gateledger").warning("Postgres had crashed, and was started again.")
            except (Problem, OSError) as problem:
                # Without a descriptor, which the server reports, there was no way to look.
                if not descriptors.is_shortage(problem):
                    logging.getLogger("gateledger").error("Postgres has crashed, and did not start: %s", problem)
                done.wait(5)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        done.set()
        watcher.join()


def create_database(cluster: Cluster) -> None:
    """Make the logins and the empty database, unless they are there."""
    with cluster.connect() as connection:
        if connection.execute("select from pg_database where datname = %s", [DATABASE]).rowcount:
            # A cluster of the first release has no auditors.
            if not connection.execute("select from pg_roles where rolname = 'gateledger_auditor'").rowcount:
                connection.execute(f"create role gateledger_auditor nologin role {AGENTS}".encode())
            return
        connection.execute(script.flatten(script.DB / "roles.sql").encode())
        for login, options in _LOGINS.items():
            with suppress(psycopg.errors.DuplicateObject):
                connection.execute(f"create role {login} login {options}".encode())
        connection.execute(f"create database {DATABASE} owner {OWNER}".encode())
