import pytest

from support.approvals import POLICY, ask, review


def test_a_file_saved_on_windows_is_the_same_policy(db, tmp_path):
    assert "No policy yet" in db.cli("policy", "show").stderr
    windows = tmp_path / "policy.toml"
    windows.write_text(POLICY.read_text(), encoding="utf-8-sig", newline="\r\n")
    for version, file in enumerate((POLICY, windows), 1):
        assert db.cli("policy", "apply", file).stdout == f"Policy version {version} is in force.\n"
    assert db.value("select count(distinct (document, source)) from gateledger.policies") == 1
    assert db.cli("policy", "show").stdout == POLICY.read_text()


def test_numbers_in_the_file_keep_every_digit(db, tmp_path):
    file = tmp_path / "policy.toml"
    file.write_text(
        '[[tools.t.rules]]\ntype = "upper_limit"\nkey = "n"\nvalue = 1_000.000000000000000001\naction = "reject"'
    )
    db.cli("policy", "apply", file)
    assert (
        db.value("select document #>> '{tools,t,rules,0,value}' from gateledger.policies") == "1000.000000000000000001"
    )


@pytest.mark.parametrize(
    ("content", "says"),
    [
        ("[tools.t]\ndefault = “allow”".encode(), "line 2"),
        ("[tools.t]\ndefault =\u00a0'allow'".encode(), r"default =\xa0'allow'"),
        ("[tools.t]".encode("utf-16"), "Save it as UTF-8"),
        (b"[tools.t]\ntoken_expires_in = inf", "inf is not a number"),
        (b"[tools.t]\ndefault = 2026-01-01", "date or time"),
        (b"[tools.t]\ndefualt = 'allow'", 'At tools.t: the field "defualt" is unknown. Did you mean "default"?'),
        (b"[tools.mcp.files]\ndefault = 'allow'", 'Quote a tool name that has a dot: [tools."mcp.files"]'),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(db, tmp_path, content, says):
    (tmp_path / "policy.toml").write_bytes(content)
    refused = db.cli("policy", "apply", tmp_path / "policy.toml")
    assert (refused.returncode, says in refused.stderr) == (1, True), refused.stderr
    assert db.rows("select from gateledger.policies") == []


def test_simulate(db, http, tmp_path):
    db.cli("policy", "apply", POLICY)
    ask(http, 50)
    review(db, ask(http, 500, subject="Refund \x1b[2J")["thread_id"], "reject", "Too much")
    (tmp_path / "draft.toml").write_text(POLICY.read_text().replace("value = 100, ", "value = 1000,"))
    report = db.cli("policy", "simulate", tmp_path / "draft.toml").stdout
    assert "1 of 2 past requests" in report
    assert "issue_refund: 1 from pending_review to allow" in report
    assert r"Refund \x1b[2J (reviewer: Too much)" in report
