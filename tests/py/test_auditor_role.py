"""The role gateledger_auditor is newer than release 0.1 and optional in 0.2, and an upgrade needs it."""

import pytest

from gateledger.embedded import instance
from gateledger.problem import Problem
from gateledger.schema import check, installer, script
from support.drills import empty_cluster, opened

READ = "select status, response from gateledger_app.rest_read(%s, 'GET', 'requests', '{}', null, null, null, null)"
FIRST_ANSWERS = """select case when by_standing_approval then 'allow' else policy_status end, count(*)
from gateledger.requests group by 1"""


@pytest.mark.slow
def test_an_owner_who_cannot_create_the_role_is_told_what_a_dba_must_run_and_then_upgrades(release):
    with empty_cluster() as cluster, instance.running(cluster.data_dir, install=False), opened(cluster) as db:
        db.rows("drop role gateledger_auditor")
        release.install(db.owner_url)
        release.fill(db.owner_url)
        db.rows("select gateledger.checkpoint()")

        with pytest.raises(Problem, match=r"(?s)gateledger_auditor is missing.*Have a DBA run db/roles.sql"):
            installer.install(db.owner_url)
        assert check.installed_version(db.owner_url) == release.version

        db.rows(script.flatten(script.DB / "roles.sql"))
        db.rows(f"grant gateledger_auditor to {instance.AGENTS}")
        assert installer.install(db.owner_url) == []
        key = db.key("new auditor", "audit")
        with db.connect(db.agents_url) as agents:
            assert agents.execute(READ, [key]).fetchone()[0] == 200

        stories = dict(db.rows("select task_id, (status, approval, ran)::text from gateledger.requests order by id"))
        assert (stories["spent"], stories["unspent"]) == ("(approved,spent,)", "(approved,unspent,f)")
        counts = dict(db.rows("select labels ->> 'status', value from gateledger.metrics"))
        for status, count in db.rows(FIRST_ANSWERS):
            assert counts[status] == count
