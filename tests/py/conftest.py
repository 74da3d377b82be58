"""A real Postgres for the run, a fresh database for each test, and the real server on top."""

import os
import secrets
import subprocess
from contextlib import ExitStack, contextmanager

import httpx
import psycopg
import pytest
from hypothesis import HealthCheck, settings
from psycopg.conninfo import make_conninfo
from pytest_postgresql.janitor import DatabaseJanitor

from gateledger.embedded import instance
from gateledger.schema import diff, installer
from scripts import sql_coverage
from scripts.throwaway import throwaway_cluster
from support.database import Db
from support.released import Release
from support.servers import McpClient, serving

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A developer's own settings must never steer a test into their real ledger.
for name in list(os.environ):
    if name.startswith(("GATELEDGER_", "GATE_DECISION_")) and not name.startswith(("GATELEDGER_TEST", "GATELEDGER_PG")):
        del os.environ[name]

# Tests start hundreds of Python processes, which would each compile the source again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(scope="session")
def cluster():
    with throwaway_cluster() as cluster:
        with cluster.connect() as connection:
            # Tests of durability start clusters of their own.
            connection.execute("alter system set fsync = off")
            connection.execute("select pg_reload_conf()")
        if sql_coverage.FOLDER_VARIABLE in os.environ:
            sql_coverage.enable(cluster)
        yield cluster


@pytest.fixture(scope="session")
def postgres(request, cluster):
    """Makes databases with gateledger installed."""
    server_url = cluster.url()
    with psycopg.connect(server_url) as connection:
        info = connection.info
        login = {"host": info.host, "port": info.port, "user": info.user, "password": info.password}
        login["maintenance_dbname"] = info.dbname
    for option, value in {**login, "dbname": f"gateledger_test_{secrets.token_hex(4)}"}.items():
        setattr(request.config.option, f"postgresql_{option}", value)
    template = request.getfixturevalue("postgresql_noproc").template_dbname
    with cluster.connect() as connection:
        connection.execute(f"alter database {template} owner to {instance.OWNER}")
    installer.install(cluster.url(instance.OWNER, template))

    @contextmanager
    def database():
        name = f"gateledger_test_{secrets.token_hex(6)}"
        with DatabaseJanitor(dbname=name, template_dbname=template, **login):
            db = Db(make_conninfo(server_url, dbname=name))
            with db.connection:
                db.rows(f"alter database {name} owner to {instance.OWNER}")
                yield db
            if sql_coverage.FOLDER_VARIABLE in os.environ:
                sql_coverage.collect(db.url)

    return database


@pytest.fixture
def empty(cluster):
    """Makes empty databases that belong to an owner who is no superuser, and gives their URLs."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(diff.scratch_database(cluster.url(instance.OWNER)))


@pytest.fixture
def pg(cluster):
    """Runs one of Postgres's programs, which must succeed and warn of nothing."""

    def run(program, *arguments, **options):
        done = subprocess.run(
            [cluster.bin / program, *arguments], capture_output=True, text=True, check=False, **options
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout

    return run


@pytest.fixture(scope="module")
def shared_http(postgres):
    """One server and database for all of a module's tests that store nothing."""
    with (
        postgres() as db,
        serving(db) as url,
        httpx.Client(base_url=url, headers={"X-API-Key": db.key()}, timeout=60) as client,
    ):
        yield client


@pytest.fixture
def db(postgres):
    with postgres() as db:
        yield db


@pytest.fixture
def server(db):
    """The URL of the real app."""
    with serving(db) as url:
        yield url


@pytest.fixture
def key(db):
    return db.key()


@pytest.fixture
def http(server, key):
    with httpx.Client(base_url=server, headers={"X-API-Key": key}, timeout=60) as client:
        yield client


@pytest.fixture
def mcp(server, key):
    return McpClient(server, key)


@pytest.fixture(scope="session")
def release(tmp_path_factory, cluster):
    return Release(tmp_path_factory.mktemp("release"), cluster.bin)
