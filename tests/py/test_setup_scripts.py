"""What a first `make run` and a DBA's scripts meet on other people's machines."""

import re
import shutil
import subprocess
from pathlib import Path

import psycopg

from gateledger.schema import script, timeouts

ROOT = Path(__file__).parents[2]


def test_too_old_a_python_is_refused_and_leaves_nothing(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 10, 12)")
    python = f"env PYTHONPATH=old {ROOT}/.venv/bin/python"
    made = subprocess.run(
        ["make", f"PYTHON={python}", "run"], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert (made.returncode, "needs Python 3.11 or newer" in made.stderr) == (2, True)
    assert not (tmp_path / ".venv").exists()
    assert 'requires-python = ">=3.11"' in (ROOT / "pyproject.toml").read_text()


def test_no_shell_variable_runs_into_a_character_that_macos_takes_for_part_of_its_name():
    files = [*ROOT.glob("scripts/*.sh"), *ROOT.glob("examples/*.sh"), ROOT / "Makefile"]
    assert [found for file in files for found in re.findall(rb"\$\w+[\x80-\xff]", file.read_bytes())] == []


def test_no_grant_is_to_current_user_which_crashes_some_versions_of_supabase():
    files = [*script.DB.rglob("*.sql"), *script.EXAMPLES.rglob("*.sql")]
    grant = re.compile(r"(?i)\b(grant|revoke)\b[^;']*\b(to|from) (current_user|current_role|session_user)")
    assert [file.name for file in files if grant.search(file.read_text())] == []


def test_each_time_limit_of_a_login_is_set_aside_for_one_transaction(cluster):
    limits = "select name, setting from pg_settings where name ~ '^(statement|transaction|idle_in_.*)_timeout$'"
    with psycopg.connect(cluster.url()) as connection:
        connection.execute(f"select set_config(name, '60000', false) from ({limits}) limits")
        connection.commit()
        connection.execute(timeouts.SET_ASIDE)
        assert {setting for _, setting in connection.execute(limits)} == {"0"}
        connection.commit()
        assert {setting for _, setting in connection.execute(limits)} == {"60000"}
