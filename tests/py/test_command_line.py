"""A slip on the command line costs nothing, and is named."""

import pytest

from gateledger.cli.output import whole_file
from gateledger.problem import Problem
from support.database import run


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GATELEDGER_DATA_DIR", str(tmp_path / "data"))


@pytest.mark.parametrize("command", [("export", "-o"), ("db", "backup")])
def test_an_earlier_file_is_replaced_only_by_force(db, tmp_path, command):
    earlier = tmp_path / "earlier"
    earlier.write_text("evidence")
    # With no database to reach, these can only have been refused before the work.
    assert "--force" in run(*command, earlier).stderr
    for folder in ("missing/", "missing/.", ""):
        assert "does not name a file" in run(*command, folder).stderr
    assert earlier.read_text() == "evidence"

    assert run(*command, earlier, "--force", "--database-url", db.owner_url).exit_code == 0
    assert (earlier.read_bytes() != b"evidence", list(tmp_path.iterdir())) == (True, [earlier])


def test_a_file_that_appears_meanwhile_is_kept(tmp_path):
    with pytest.raises(Problem, match="exists already"), whole_file("out", force=False):
        (tmp_path / "out").write_text("theirs")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "theirs")]
