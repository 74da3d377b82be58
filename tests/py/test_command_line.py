"""A slip on the command line costs nothing, and is named."""

import os

import click
import pytest

from gateledger.cli.main import main
from gateledger.cli.output import whole_file
from gateledger.problem import Problem
from support.database import gateledger, run

NOT_UTF8 = os.fsdecode(b"caf\xe9")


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


def text_options(group=main, words=()):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from text_options(command, (*words, name))
        for option in command.params:
            if isinstance(option, click.Option) and (option.type.name == "text" or option.name == "data_dir"):
                yield (*words, name, option.opts[0])


@pytest.mark.parametrize(("value", "cause"), [("", "is empty"), (" ", "is empty"), (NOT_UTF8, "is not UTF-8")])
def test_text_that_is_empty_or_not_utf8_is_a_usage_error(tmp_path, value, cause):
    options = list(text_options())
    assert {("db", "stop", "--data-dir"), ("serve", "--host"), ("guard", "--resume")} <= set(options)
    for words in [*options, ("key", "create"), ("person", "add"), ("webhook", "set", "--reviewers")]:
        refused = run(*words, value)
        assert (refused.exit_code, cause in refused.stderr) == (2, True), words
    assert list(tmp_path.iterdir()) == []


def test_an_empty_source_does_not_choose_the_configured_one(tmp_path, monkeypatch):
    monkeypatch.setenv("GATE_DECISION_LEDGER_DIR", str(tmp_path))
    assert "is empty" in run("import", "").stderr


@pytest.mark.parametrize("name", [NOT_UTF8, "~no-such-user"])
def test_an_odd_file_name_is_only_a_name(db, name):
    assert "No such file" in db.cli("import", name).stderr
    for command in (("export", "-o"), ("db", "backup")):
        assert db.cli(*command, name, "--force").returncode == 0


@pytest.mark.parametrize("command", ["serve", "person add someone", "person reset someone"])
def test_a_public_url_is_a_scheme_a_host_and_a_plain_path(command):
    for url in ("http://[bad", "http://a:port", "http://a:99999", "http://a b", "http://u@a", "http://a/..", "a:80"):
        refused = run(*command.split(), "--public-url", url)
        assert (refused.exit_code, "a scheme and a host" in refused.stderr) == (2, True), url


def test_an_allowed_host_is_a_name():
    for name in ("https://gate.example.com", "gate.example.com/", "*.example.com"):
        assert f"{name!r} is not a host name" in run("serve", "--allowed-host", f"*, [::1]:80,a_b,{name}").stderr


@pytest.mark.parametrize(("typed", "meant"), [("improt", "import"), ("keys", "key"), ("key craete", "create")])
def test_a_mistyped_command_suggests_the_nearest(typed, meant):
    assert repr(meant) in gateledger(*typed.split()).stderr.partition("Did you mean")[2]
