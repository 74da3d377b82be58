"""A real Postgres for the run, a fresh database for each test, and the real server on top."""

import os
import secrets
from contextlib import contextmanager

import httpx
import psycopg
import pytest
from hypothesis import HealthCheck, settings
from psycopg.conninfo import make_conninfo
from pytest_postgresql.janitor import DatabaseJanitor

from gateledger.embedded import instance
from gateledger.schema import script
from scripts import sql_coverage
from scripts.throwaway import throwaway_cluster
from support.database import Db
from support.servers import McpClient, serving

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# A developer's own settings must never steer a test into their real ledger.
for name in list(os.environ):
    if name.startswith(("GATELEDGER_", "GATE_DECISION_")) and not name.startswith(("GATELEDGER_TEST", "GATELEDGER_PG")):
        del os.environ[name]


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
def postgres(request):
    """Makes databases with gateledger installed: on the test cluster, or on the user's own server."""
    own_server = os.environ.get("GATELEDGER_TEST_DATABASE_URL")
    server_url = own_server or request.getfixturevalue("cluster").url()
    with psycopg.connect(server_url) as connection:
        info = connection.info
        login = {"host": info.host, "port": info.port, "user": info.user, "password": info.password}
        login["maintenance_dbname"] = info.dbname
    for option, value in {**login, "dbname": f"gateledger_test_{secrets.token_hex(4)}"}.items():
        setattr(request.config.option, f"postgresql_{option}", value)

    template = request.getfixturevalue("postgresql_noproc").template_dbname
    install_url = make_conninfo(server_url, dbname=template)
    if not own_server:
        with psycopg.connect(server_url, autocommit=True) as connection:
            connection.execute(f"alter database {template} owner to {instance.OWNER}")
        install_url = make_conninfo(install_url, user=instance.OWNER)
    script.install(install_url)
    if own_server:
        _require_roles(server_url)

    @contextmanager
    def database():
        name = f"gateledger_test_{secrets.token_hex(6)}"
        with DatabaseJanitor(dbname=name, template_dbname=template, **login):
            db = Db(make_conninfo(server_url, dbname=name))
            with db.connection:
                if not own_server:
                    db.rows(f"alter database {name} owner to {instance.OWNER}")
                yield db
            if sql_coverage.FOLDER_VARIABLE in os.environ:
                sql_coverage.collect(db.url)

    return database


def _require_roles(url):
    query = """
        select string_agg(rolname, ', ') from pg_roles
        where rolname ~ '^gateledger_(reader|recorder|requester|human|admin)$' and not pg_has_role(oid, 'member')
    """
    with psycopg.connect(url) as connection:
        if lacking := connection.execute(query).fetchone()[0]:
            pytest.exit(f"The tests run as each role. Have a DBA run: grant {lacking} to {connection.info.user};", 1)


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
