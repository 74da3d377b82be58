"""One key does its worst, and every request of another key succeeds. bench/fairness.py times the same rows."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from bench import hostile
from support.servers import ServeProcess

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def scene(postgres):
    with postgres() as db:
        logins = ("--database-url", db.agents_url, "--people-database-url", db.people_url)
        with ServeProcess(*logins, "--max-waiting", hostile.MAX_WAITING) as served:
            yield served.url, db.url, hostile.prepare(db.url)
        assert "failed" not in served.output


@pytest.mark.parametrize("name", hostile.ROWS)
def test_a_well_behaved_key_is_served_while_another(scene, name):
    url, database_url, sign_in = scene
    good, bad = (hostile.Target.with_new_key(url, database_url) for _ in range(2))
    with ThreadPoolExecutor(1) as pool:
        row = pool.submit(hostile.misbehave, name, bad, 0.5)
        hostile.behave(good, sign_in, row.done)
    assert row.result() == hostile.ROWS[name].statuses
