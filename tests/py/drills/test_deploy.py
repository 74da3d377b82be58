"""examples/deploy, as written: its logins, PgBouncer, and the commands of its service units."""

import os
import re
import shlex
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from urllib.parse import quote

import psycopg
import pytest

from support.approvals import review
from support.database import ROOT, gateledger
from support.drills import Agent, Writers, empty_cluster, free_port, opened
from support.servers import ServeProcess, eventually

DEPLOY = ROOT / "examples" / "deploy"
LOGINS = ("gateledger_owner", "gateledger_agents", "gateledger_people", "gateledger_operator")
PASSWORD = "made-up-password"


class Deployment:
    """The example's addresses, mapped to this test's Postgres and PgBouncer."""

    def __init__(self, cluster):
        self.cluster, self.port = cluster, free_port()

    def url(self, login):
        return self.cluster.url(f"{login}:{PASSWORD}", "gateledger")

    def unit(self, name):
        """The arguments and environment that systemd would give the unit's command."""
        text = (DEPLOY / f"gateledger-{name}.service").read_text()
        variables = (DEPLOY / re.search(r"(?m)^EnvironmentFile=.*/(.*)", text)[1]).read_text()
        variables = variables.replace("CHANGE_ME", PASSWORD).replace(":6432", f":{self.port}")
        variables = variables.replace("127.0.0.1:5432", quote(str(self.cluster.socket_folder), safe="") + ":5432")
        arguments = shlex.split(re.search(r"(?m)^ExecStart=(.*)", text)[1])[1:]
        return arguments, {**os.environ, **dict(re.findall(r"(?m)^(\w+)=(.*)", variables))}

    def serve(self, name, *more):
        (_, *arguments), environment = self.unit(name)
        return ServeProcess(*arguments, "--port", 0, *more, env=environment)

    def psql(self, user, script):
        subprocess.run([self.cluster.bin / "psql", "-Xq", self.cluster.url(user)], input=script, text=True, check=True)

    @contextmanager
    def pgbouncer(self):
        home, account = self.cluster.home, self.cluster.account
        users = re.findall(r'(?m)^; +(".*" )"CHANGE_ME"$', (DEPLOY / "pgbouncer.ini").read_text())
        (home / "userlist.txt").write_text("".join(f'{name}"{PASSWORD}"\n' for name in users))
        settings = (DEPLOY / "pgbouncer.ini").read_text().replace("6432", str(self.port))
        settings = settings.replace("host=127.0.0.1", f"host={self.cluster.socket_folder}")
        # Fewer connections than clients, so that they really are shared.
        settings = settings.replace("default_pool_size = 20", "default_pool_size = 3")
        (home / "pgbouncer.ini").write_text(settings.replace("/etc/pgbouncer", str(home)))

        def listening():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", self.port)) == 0

        command = ["pgbouncer", "--quiet", *["--user", "postgres"] * account.is_borrowed, home / "pgbouncer.ini"]
        with subprocess.Popen(command, env={"PATH": f"{os.environ['PATH']}:/usr/sbin"}) as process:
            try:
                eventually(listening)
                yield
            finally:
                process.kill()


@pytest.fixture(scope="module")
def deployment():
    with empty_cluster() as cluster:
        cluster.start()
        deployment = Deployment(cluster)
        # The DBA of a managed Postgres, who is no superuser.
        deployment.psql("postgres", "create role dba login createrole createdb")
        deployment.psql("dba", gateledger("db", "sql", "--roles").stdout + (DEPLOY / "logins.sql").read_text())
        deployment.psql("dba", "".join(f"alter role {login} password '{PASSWORD}';" for login in LOGINS))
        rules = cluster.pgdata / "pg_hba.conf"
        rules.write_text(f"local all {','.join(LOGINS)} scram-sha-256\n{rules.read_text()}")
        deployment.psql("postgres", (DEPLOY / "quiet-log.sql").read_text() + "select pg_reload_conf() \\gset")
        assert gateledger("db", "install", "--database-url", deployment.url("gateledger_owner")).returncode == 0
        with deployment.pgbouncer():
            yield deployment


@pytest.mark.slow
def test_several_servers_share_one_database_through_pgbouncer(deployment, tmp_path):
    checkpoint, as_operator = deployment.unit("checkpoint")
    key = gateledger("key", "create", "bot", "--scope", "record,request", env=as_operator).stdout.strip()
    with ExitStack() as stack:
        db = stack.enter_context(opened(deployment.cluster))
        db.people_url = deployment.url("gateledger_people")
        servers = one, two, *_ = [
            stack.enter_context(deployment.serve(*arguments))
            for arguments in (["agents"], ["agents", "--workers", 1], ["people"], ["people"])
        ]
        here, there = Agent(one.url, key), Agent(two.url, key)

        with Writers(key, one.url, two.url) as writers, ThreadPoolExecutor(12) as pool:
            writers.progress()
            thread = here.open_thread()
            waiting = [pool.submit(agent.poll, thread, wait=25) for agent in (here, there)]
            eventually(lambda: db.rows("select 1 from pg_stat_activity where query ilike 'listen %'"))
            writers.progress()
            assert not any(waiter.done() for waiter in waiting)
            review(db, thread, "approve")
            (token,) = {waiter.result().json()["approval_token"] for waiter in waiting}
            spends = pool.map(lambda agent: agent.spend(token), [here, there] * 6)
            assert sorted(spends) == ["already_used"] * 11 + ["valid"]

            # One client's key must not stay behind on a shared connection for the next.
            keyless = pool.map(lambda _: Agent(one.url, "").record("no").status_code, range(12))
            assert set(keyless) == {401}
            # A look-up by id is prepared in whichever session it meets.
            found = pool.map(lambda agent: agent.get("/rest/v1/decisions", id="eq.0").text, [here, there] * 12)
            assert set(found) == {"[]"}
            two.stop(signal.SIGKILL)
            writers.progress()

        # The people's half does the sealing.
        eventually(lambda: here.get("/health").json()["sealing"]["waiting"] == 0)
        writers.assert_all_kept_once(db)
    assert [server.output.count("\n") for server in servers] == [1] * 4, [server.output for server in servers]

    (tmp_path / "saved").write_text(gateledger(*checkpoint, env=as_operator).stdout)
    assert gateledger("verify", "--checkpoint", tmp_path / "saved", env=as_operator).returncode == 0
    backup = gateledger("db", "backup", tmp_path / "dump", "--database-url", deployment.url("gateledger_owner"))
    assert backup.returncode == 0, backup.stderr


@pytest.mark.parametrize("half", ["agents", "people"])
def test_the_logins_are_bounded_behind_the_pooler_too(deployment, half):
    with psycopg.connect(deployment.unit(half)[1]["GATELEDGER_DATABASE_URL"], autocommit=True) as connection:
        assert connection.execute("show statement_timeout").fetchall() == [("35s",)]
        for statement in ("select gateledger.create_key('x', '{read}')", "create temporary table t ()"):
            with pytest.raises(psycopg.errors.InsufficientPrivilege):
                connection.execute(statement)


def test_another_ledgers_login_cannot_connect(deployment):
    deployment.psql("dba", "create role elsewhere login in role gateledger_admin")
    with pytest.raises(psycopg.OperationalError, match="permission denied for database"):
        psycopg.connect(deployment.cluster.url("elsewhere", "gateledger"))
