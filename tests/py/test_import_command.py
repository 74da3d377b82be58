"""The import as people meet it: the command, psql, /health and the demo."""

import json
import os
import pty
import re
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from bench import archive
from gateledger.cli import import_report
from gateledger.embedded import binaries
from support.archives import SHOP, counts, import_json, rating, run_import
from support.database import GATELEDGER, ROOT, gateledger

DOCS = "PR_MERGE_GATE_DOCS_LEDGER.json"
SAMPLES = ROOT / "examples" / "archive"


def test_a_file_cut_off_is_named_and_shows_on_health_until_it_is_whole(db, server, tmp_path):
    archive.write(tmp_path, {SHOP: [rating(1)], DOCS: [rating(2), rating(3, title="secret")]})
    whole = (tmp_path / DOCS).read_text()
    (tmp_path / DOCS).write_text(whole[: whole.index("secret") + 6])
    done = db.cli("import", tmp_path)
    assert done.returncode == 1
    assert f"{DOCS}: failed: The file is not valid JSON at line 11" in done.stdout
    assert "Imported 1 entry and 0 notes." in done.stdout

    health = httpx.get(f"{server}/health", timeout=60)
    assert (health.status_code, health.json()["imports"]["status"]) == (200, "failed")
    assert "secret" not in health.text

    (tmp_path / DOCS).write_text(whole)
    assert run_import(db, tmp_path)["imported"] == 2
    assert httpx.get(f"{server}/health", timeout=60).json()["imports"]["status"] == "ok"


def test_five_pins_with_one_absent(db, tmp_path):
    pins = {SHOP: {f"pr_merge|shop|{rating(n)['pr']}|2026-03-04#1": "hold" for n in (1, 2, 3)}}
    pins[DOCS] = {f"pr_merge|docs|{rating(n)['pr']}|2026-03-04#1": "hold" for n in (4, 5)}
    (tmp_path / "pins.json").write_text(json.dumps(pins), encoding="utf-8-sig")
    archive.write(tmp_path, {SHOP: [rating(n) for n in (1, 2, 3, 9)], DOCS: [rating(4)]})
    done = db.cli("import", tmp_path, "--pins", tmp_path / "pins.json")
    assert done.returncode == 1
    assert "pull/5|2026-03-04#1 is unresolved: not_in_archive" in done.stdout
    assert len(db.search()) == 4

    archive.write(tmp_path, {DOCS: [rating(4), rating(5)]})
    report = import_json(db, tmp_path, "--pins", tmp_path / "pins.json")
    assert {name: file["status"] for name, file in report["per_file"].items()} == {SHOP: "unchanged", DOCS: "read"}
    assert (len(report["entries"]), report["unresolved"], len(db.search())) == (5, 0, 5)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(db, tmp_path, encoding):
    text = json.dumps([rating(1, title="ÉTÉ")], indent=2, ensure_ascii=False)
    (tmp_path / SHOP).write_text(text, encoding=encoding, newline="\r\n")
    run_import(db, tmp_path)
    assert db.value("select payload from gateledger.decisions") == rating(1, title="ÉTÉ")


@pytest.mark.parametrize("dry_run", [False, True])
def test_files_that_cannot_be_read_spare_the_others(db, tmp_path, dry_run):
    def path(surface):
        return tmp_path / f"PR_MERGE_GATE_{surface}_LEDGER.json"

    archive.write(tmp_path, {SHOP: [rating(1)]})
    path("LATIN").write_bytes('[{"title": "été"}]'.encode("latin-1"))
    path("NUL").write_bytes(b'[{"title": "x"}]\0\0')
    path("MIXED").write_bytes(b'{"title": "x"}\r\n' + '{"title": "été"}\r\n'.encode("utf-16-le"))
    path("LINK").symlink_to("absent")
    path("HUGE").touch()
    os.truncate(path("HUGE"), 2**33)
    path("FOLDER").mkdir()
    (tmp_path / os.fsdecode(b"caf\xe9.txt")).touch()
    (tmp_path / " ").touch()

    report = run_import(db, tmp_path, dry_run=dry_run)
    assert (report["status"], report["imported"], len(report["passed_over"])) == ("failed", 1, 3)
    causes = {"LATIN": "not UTF-8 text at byte 12", "NUL": "0x00", "LINK": "No such file", "HUGE": "64 MiB"}
    causes["MIXED"] = "Line 2 holds a NUL byte (0x00), as when Windows PowerShell's >> adds UTF-16"
    for surface, cause in causes.items():
        assert cause in report["per_file"][path(surface).name]["error"]


def test_gate_and_surface_are_for_one_file(db, tmp_path):
    archive.write(tmp_path, {"old.json": [rating(1)]})
    flags = ("--gate", "PR-MERGE", "--surface", "Shop-Staging")
    assert "for one file" in db.cli("import", tmp_path, *flags).stderr
    assert "old.json" in import_json(db, tmp_path / "old.json", status=1)["passed_over"]
    assert "with --gate and --surface" in db.cli("import", tmp_path / "old.json").stderr
    import_json(db, tmp_path / "old.json", *flags)
    assert db.rows("select gate, surface from gateledger.decisions") == [("pr_merge", "shop_staging")]


def test_pins_that_cannot_be_decoded_are_named_before_a_ledger_is_made(tmp_path):
    (tmp_path / "pins.json").write_bytes('{"été": {}}'.encode("cp1252"))
    refused = gateledger("import", SAMPLES, "--pins", tmp_path / "pins.json", "--data-dir", tmp_path / "data")
    assert f"the pins in {tmp_path}/pins.json. The file is not UTF-8" in refused.stderr
    assert not (tmp_path / "data").exists()


def test_a_files_warning_is_shown_with_gaps_or_without(db, tmp_path, capsys):
    archive.write(tmp_path, {SHOP: [rating(1)], DOCS: [rating(2, decided_at="last week")]})
    report = run_import(db, tmp_path)
    report["per_file"][SHOP]["warning"] = "A made-up warning."
    import_report.print_report(report)
    shown = capsys.readouterr().out
    assert f"{SHOP}: A made-up warning." in shown
    assert f'{DOCS}: One "decided_at"' in shown


def test_fields_and_the_date_order_are_given_as_options(db, tmp_path):
    archive.write(tmp_path, {SHOP: [{"ts": "05/08/2025", "verdict": "hold"}]})
    mapping = ["--field", "decided_at=ts", "--field", "decision=verdict"]
    assert "Give --date-order dmy or mdy" in db.cli("import", tmp_path, *mapping).stdout
    assert "Imported 1 entry" in db.cli("import", tmp_path, *mapping, "--date-order", "DMY").stdout
    assert db.rows("select decided_at::text, decision from gateledger.decisions") == [("2025-08-05", "hold")]
    assert "Write it as decided_at=ts" in db.cli("import", tmp_path, "--field", "ts").stderr


def test_the_argument_wins_over_the_folder_variable_which_wins_over_github(db, tmp_path, monkeypatch):
    archive.write(tmp_path, {SHOP: [rating(1)]})
    monkeypatch.setenv("GATE_DECISION_LEDGER_GITHUB", "malformed")
    monkeypatch.setenv("GATE_DECISION_LEDGER_DIR", str(tmp_path))
    assert import_json(db)["imported"] == 1
    assert import_json(db, SAMPLES)["imported"] == 19


@pytest.mark.parametrize(
    ("environment", "flags", "status"),
    [
        ("", [], "failed"),
        ("production", [], "failed"),
        ("production", ["--allow-missing-source"], "completed"),
        ("staging", [], "completed"),
        ("staging", ["--no-allow-missing-source"], "failed"),
    ],
)
def test_a_missing_source(db, tmp_path, monkeypatch, environment, flags, status):
    monkeypatch.setenv("GATELEDGER_ENV", environment)
    import_json(db, tmp_path / "absent", *flags, status=int(status == "failed"))
    reason = f"Cannot read {tmp_path}/absent: No such file or directory."
    assert db.rows("select status, error from gateledger.imports") == [(status, reason)]


def test_a_terminal_gets_a_bar_and_a_table_and_no_escape_from_a_file(db, tmp_path):
    note = {"verdict": "[red]wrong", "note": "\x1b]0;title\x07\nImported 9 entries"}
    archive.write(tmp_path, {SHOP: [rating(1, human_feedback=[note]), {"title": "bare"}, 7]})
    ours, theirs = pty.openpty()
    command = [GATELEDGER, "import", tmp_path, "--database-url", db.owner_url]
    output = b""
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env={"TERM": "xterm", "LANG": "C.UTF-8"}) as process:
        os.close(theirs)
        with suppress(OSError):  # Linux ends a terminal's output with an error.
            while chunk := os.read(ours, 65536):
                output += chunk
    os.close(ours)
    text = re.sub(r"\x1b\[[0-9;?]*[a-zA-Z]", "", output.decode())
    assert process.returncode == 0
    assert re.search(r"Importing ━+ 100%", text)
    assert re.search(rf"{SHOP} +read +3 +2 +1 +1", text)
    assert r"entry 1: note: [red]wrong: \x1b]0;title\x07\nImported 9 entries" in text
    assert "entry 3: rejected: entry must be a JSON object" in text
    assert "1 with no artifact, 1 with no date, 1 with no verdict" in text


def test_a_report_that_the_terminal_cannot_spell(db, tmp_path):
    archive.write(tmp_path, {SHOP: [rating(1, human_feedback=["été"])]})
    assert r"unspecified: \xe9t\xe9" in db.cli("import", tmp_path, env={"PYTHONIOENCODING": "ascii"}).stdout


def test_the_psql_example_in_the_docs(db):
    (example,) = re.findall(
        r"```sql\n(select gateledger.start_import.*?)```", (ROOT / "docs/import.md").read_text(), re.S
    )
    psql = [binaries.require() / "psql", "-X", "-v", "ON_ERROR_STOP=1", "-c", "set role gateledger_admin", "-f", "-"]
    subprocess.run([*psql, db.url], input=example, text=True, cwd=SAMPLES, check=True, capture_output=True)
    assert db.rows("select status, imported, feedback_imported from gateledger.imports") == [("completed", 8, 3)]
    assert counts(run_import(db, SAMPLES / SHOP)) == {"entries_seen": 8, "already_present": 8}


def test_the_demo_keeps_its_samples_out_of_a_real_ledger_and_cleans_up_on_a_busy_port(db):
    home = Path(tempfile.mkdtemp(prefix="gateledger-"))
    home.chmod(0o755)
    environment = os.environ | {
        "PATH": f"{Path(GATELEDGER).parent}:{os.environ['PATH']}",
        "GATELEDGER_DATABASE_URL": db.owner_url,
        "GATELEDGER_DATA_DIR": str(home / "real"),
        "GATELEDGER_DEMO_DIR": str(home / "demo"),
    }
    command = [ROOT / "examples/demo.sh", "--port", "0"]
    demo = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
    try:
        output = ""
        while "is listening on" not in output:
            output += (line := demo.stdout.readline())
            assert line, output
        key = re.search(r"glk_\w+", output)[0]
        busy = [command[0], "--port", output.strip().rpartition(":")[2]]
        for folder, left_running in (("demo", True), ("another", False)):
            settings = environment | {"GATELEDGER_DEMO_DIR": str(home / folder)}
            assert "Cannot listen" in subprocess.run(busy, env=settings, capture_output=True, text=True).stderr
            assert (home / folder / "cluster/data/postmaster.pid").exists() == left_running
        found = httpx.get(f"{output.split()[-1]}/api/v1/gate_decisions", headers={"X-API-Key": key}, timeout=60)
        assert found.json()["pagination"]["total_count"] == 20
        made = gateledger("key", "create", "auditor", "--scope", "audit", "--data-dir", home / "demo").stdout
        auditor = {"X-API-Key": re.search(r"glk_\w+", made)[0]}
        verdicts = httpx.get(found.url, params={"gate": "tool_call"}, headers=auditor, timeout=60)
        assert verdicts.json()["pagination"]["total_count"] == 3  # The task's three answers, once after two runs.
        assert not db.search()
        assert not (home / "real").exists()
    finally:
        demo.terminate()
        demo.communicate()
        for folder in ("demo", "another"):
            gateledger("db", "stop", "--data-dir", home / folder)
        shutil.rmtree(home)
