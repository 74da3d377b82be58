"""The role gateledger_auditor is newer than the release, and an upgrade does not wait for it."""

import pytest

from gateledger.embedded import instance
from gateledger.schema import installer
from support.drills import empty_cluster, opened

READ = "select status, response from gateledger_app.rest_read(%s, 'GET', 'requests', '{}', null, null, null, null)"
FIRST_ANSWERS = """select case when by_standing_approval then 'allow' else policy_status end, count(*)
from gateledger.requests group by 1"""


@pytest.mark.slow
def test_an_owner_who_cannot_create_the_role_upgrades_and_is_told_what_a_dba_must_run(release):
    with empty_cluster() as cluster, instance.running(cluster.data_dir, install=False), opened(cluster) as db:
        db.rows("drop role gateledger_auditor")
        release.install(db.owner_url)
        release.fill(db.owner_url)
        db.rows("select gateledger.checkpoint()")

        (warning,) = installer.install(db.owner_url)
        assert "create role gateledger_auditor nologin;" in warning
        key = db.key("new auditor", "audit")
        with db.connect(db.agents_url) as agents:
            status, response = agents.execute(READ, [key]).fetchone()
            assert (status, "gateledger_auditor is missing" in response) == (403, True)

            db.rows(f"create role gateledger_auditor nologin; grant gateledger_auditor to {instance.AGENTS}")
            assert installer.install(db.owner_url) == []
            assert agents.execute(READ, [key]).fetchone()[0] == 200

        stories = dict(db.rows("select task_id, (status, approval, ran)::text from gateledger.requests order by id"))
        assert (stories["spent"], stories["unspent"]) == ("(approved,spent,)", "(approved,unspent,f)")
        counts = dict(db.rows("select labels ->> 'status', value from gateledger.metrics"))
        for status, count in db.rows(FIRST_ANSWERS):
            assert counts[status] == count
