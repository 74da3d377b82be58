"""A real Postgres for the run, a fresh database for each test, and the real server on top."""

import gc
import os
import secrets
import ssl
import subprocess
from contextlib import ExitStack, contextmanager
from functools import partial

import httpx
import pytest
from hypothesis import HealthCheck, settings
from psycopg.conninfo import conninfo_to_dict

from gateledger.embedded import instance
from gateledger.schema import diff, installer
from scripts import sql_coverage
from scripts.throwaway import throwaway_cluster
from support.database import Db
from support.released import VERSIONS, Release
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

# Every HTTP client would read a whole file of certificates, which is slow. A folder of them is read on demand.
os.environ.pop("SSL_CERT_FILE", None)
os.environ.setdefault("SSL_CERT_DIR", ssl.get_default_verify_paths().openssl_capath)


def pytest_collection_finish():
    gc.freeze()  # Or every full collection walks all that has been imported, while a test's server stands still.


@pytest.fixture(scope="session")
def cluster():
    with throwaway_cluster() as cluster:
        with cluster.connect() as connection:
            # These only cost time here. Tests of durability start clusters of their own.
            for setting in ("fsync", "full_page_writes", "jit"):
                connection.execute(f"alter system set {setting} = off")
            connection.execute("select pg_reload_conf()")
        if sql_coverage.FOLDER_VARIABLE in os.environ:
            sql_coverage.enable(cluster)
        yield cluster


@pytest.fixture(scope="session")
def copy_of(cluster):
    """Copies a database, for the length of a block. That is far quicker than an install."""

    @contextmanager
    def copy(template, login="postgres"):
        name = f"gateledger_test_{secrets.token_hex(6)}"
        with cluster.connect() as connection:
            connection.execute(f"create database {name} owner {instance.OWNER} template {template} strategy file_copy")
        try:
            db = Db(cluster.url(login, name))
            with db.connection:
                yield db
            if sql_coverage.FOLDER_VARIABLE in os.environ:
                sql_coverage.collect(cluster.url(database=name))
        finally:
            with cluster.connect() as connection:
                connection.execute(f"drop database {name} with (force)")

    return copy


@pytest.fixture(scope="session")
def postgres(cluster, copy_of):
    """Makes databases with gateledger installed."""
    installer.install(cluster.url(instance.OWNER, instance.DATABASE))
    return partial(copy_of, instance.DATABASE)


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


@pytest.fixture(scope="session", params=VERSIONS, ids="from_{}".format)
def release(request, tmp_path_factory, cluster):
    """Each release in turn. A test names only some with `released(…)`."""
    return Release(request.param, tmp_path_factory.mktemp("release"), cluster.bin)


@pytest.fixture(scope="session")
def copy_of_release(cluster, copy_of, release):
    """Makes databases with the release installed, and no data."""
    with diff.scratch_database(cluster.url(instance.OWNER)) as url:
        release.install(url)
        yield partial(copy_of, conninfo_to_dict(url)["dbname"], instance.OWNER)


@pytest.fixture
def unfilled(copy_of_release):
    with copy_of_release() as db:
        yield db
