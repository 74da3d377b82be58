"""Erasing from the command line, in exports, and beside other transactions."""

import json
import os
import pty
import subprocess
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from support.approvals import apply_example_policy, call_as, review, session_token
from support.database import GATELEDGER, run
from support.drills import opened, own_cluster
from support.servers import eventually

WORD = 'pässword "quokka\\7'
ERASE = "select gateledger.erase('Pasted', task_id => 't') -> 'count'"


def ask(db, task="t", note=WORD):
    query = "select gateledger.request_decision(%s, 'issue_refund', %s, %s)"
    return db.value(query, task, f"Refund {note}", {"amount": 500, "note": note})


def erase_text(db, *flags, text=f"{WORD}\n"):
    return db.cli("erase", "--containing", "-", "--reason", "Pasted", *flags, input=text, start_new_session=True)


def erased(db):
    return db.value("select gateledger_app.erasure_counts() -> 'erased'")


def test_a_word_leaves_the_dump_and_an_earlier_checkpoint_verifies(db, pg, tmp_path):
    saved, export, contents = tmp_path / "checkpoint", tmp_path / "export", tmp_path / "contents"
    db.rows("select gateledger.set_webhook(null, 'https://hooks.example.com/')")
    review(db, ask(db)["thread_id"], "reject", f"Not with {WORD}")
    ask(db, "kept", "another note")
    db.rows("select gateledger.run_maintenance()")
    saved.write_text(db.cli("checkpoint").stdout)
    assert "quokka" not in db.cli("export").stdout
    assert "quokka" in pg("pg_dump", db.url)

    assert "To erase: requests 1, reviews 1, verdicts 1." in erase_text(db, "--dry-run").stdout
    assert "Give --yes" in erase_text(db).stderr
    assert erased(db) == 0
    done = erase_text(db, "--yes", text=f"\ufeff{WORD}\r\n")
    assert ("Rows erased: 3." in done.stdout, "quokka" in done.stdout + done.stderr) == (True, False)
    assert "quokka" not in pg("pg_dump", db.url)
    again = erase_text(db, "--yes")
    assert (again.returncode, "Nothing holds that text" in again.stderr) == (1, True)

    db.cli("export", "-o", export, "--contents", contents)
    exports = "select details -> 'with_contents' from gateledger.admin_events where action = 'record.exported'"
    assert db.rows(exports) == [(False,), (True,)]
    offline = ("verify", "--checkpoint", saved, "--export", export, "--contents", contents)
    for output in (db.cli("verify", "--checkpoint", saved).stdout, run(*offline).stdout):
        assert "and no differences.\nErased: 3 rows.\n" in output

    whole = contents.read_text()
    assert json.loads(whole)["contents"]["payload"]["note"] == "another note"
    for changed, said in [
        (whole.replace("500", "5"), "request 2 do not match its leaf"),
        ("", "request 2 are missing, and no erasure names it"),
        (whole * 2, "belongs to no leaf"),
    ]:
        contents.write_text(changed)
        failed = run(*offline)
        assert (failed.exit_code, said in failed.stdout) == (1, True), failed.output
        assert "cannot locate" not in failed.stdout

    export.write_text(export.read_text().replace("issue_refund", "issue_credit"))
    assert "cannot locate" in run("verify", "--checkpoint", saved, "--export", export).stdout


@pytest.mark.parametrize("text", ["{}\n\n\n", "\r\n{}\r\n  \r\n", "{}\r"])
def test_blank_lines_around_the_text_are_no_part_of_it(db, text):
    ask(db)
    assert (erase_text(db, "--yes", text=text.format(WORD)).returncode, erased(db)) == (0, 1)


@pytest.mark.parametrize("text", ["{} \n", " {}\n"])
def test_a_stray_space_does_not_leave_some_copies_behind(db, text):
    ask(db, "spaced", f"is {WORD} here")
    db.rows("select gateledger.request_decision('bare', 'issue_refund', 'Refund', %s)", {"note": WORD})
    refused = erase_text(db, "--yes", text=text.format(WORD))
    assert (refused.returncode, "starts or ends with a space" in refused.stderr, erased(db)) == (1, True, 0)


def test_it_asks_first(db):
    ask(db)
    command = ("erase", "--request", 1, "--reason", "Pasted")
    assert (db.cli(*command, input="n\n").returncode, erased(db)) == (1, 0)
    assert (db.cli(*command, input="y\n").returncode, erased(db)) == (0, 1)
    assert db.cli(*command, "--yes").stdout == "That is erased already.\n"


def test_the_terminal_is_asked_when_the_text_is_piped(db):
    ask(db)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"y\n")
    name = os.ttyname(terminal)
    subprocess.run(
        [GATELEDGER, "erase", "--containing", "-", "--reason", "Pasted", "--database-url", db.owner_url],
        input=WORD.encode(),
        start_new_session=True,
        preexec_fn=lambda: os.open(name, os.O_RDWR),  # The first that a session opens becomes its /dev/tty.
        capture_output=True,
        check=True,
        timeout=60,
    )
    os.close(keyboard)
    os.close(terminal)
    assert erased(db) == 1


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((), "Give one of"),
        (("--task", "t", "--request", 1), "Give one of"),
        (("--containing", "a-typed-secret"), "on standard input"),
        (("--task", "t", "--yes", "--dry-run"), "not both"),
        (("--task", "t", "--yes"), 'There is no task "t"'),
    ],
)
def test_an_unclear_command_is_refused(db, arguments, said):
    refused = db.cli("erase", "--reason", "Pasted", *arguments)
    assert (refused.returncode != 0, said in refused.stderr, "a-typed-secret" in refused.stderr) == (True, True, False)


@pytest.mark.slow
def test_the_text_reaches_no_log():
    with own_cluster() as cluster:
        with cluster.connect() as connection:
            connection.execute("alter system set shared_preload_libraries = pg_stat_statements, auto_explain")
        cluster.stop()
        cluster.start()
        with opened(cluster) as db:
            ask(db)
            db.rows("create extension pg_stat_statements")
            for setting in (
                "log_statement = 'all'",
                "log_min_messages = 'warning'",
                "log_min_error_statement = 'error'",
                "log_error_verbosity = 'default'",
                "log_parameter_max_length = -1",
                "log_parameter_max_length_on_error = -1",
                "pg_stat_statements.track = 'all'",
                "auto_explain.log_min_duration = 0",
                "auto_explain.log_nested_statements = on",
                "auto_explain.log_verbose = on",
            ):
                db.rows(f"alter role gateledger_owner set {setting}")
            runs = [erase_text(db, "--yes", text=text) for text in (WORD, WORD, "quokka")]
            assert [done.returncode for done in runs] == [0, 1, 1]
            seen = (cluster.home / "postgres.log").read_text()
            seen += db.value("select string_agg(query, '') from pg_stat_statements")
    assert "gateledger.erase($1" in seen
    assert "value_holds" in seen
    seen += "".join(done.stdout + done.stderr for done in runs)
    assert [line for line in seen.splitlines() if "quokka" in line or b"quokka".hex() in line] == []


def waiting(db):
    return db.rows("select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'")


def race(db, first, second):
    """Starts the second while the first has not committed. It gives the second's result, or its SQLSTATE."""
    with db.connect(autocommit=False) as one, db.connect() as other, ThreadPoolExecutor(1) as pool:
        one.execute("select")
        first(one)
        later = pool.submit(second, other)
        eventually(lambda: later.done() or waiting(db))
        one.commit()
        return later.exception().sqlstate if later.exception() else later.result()


def erase(connection):
    return connection.execute(ERASE).fetchone()[0]


@pytest.mark.parametrize("erasure_first", [True, False])
@pytest.mark.parametrize("rival", ["answer", "spend", "sealing", "erasure"])
def test_a_race_leaves_a_record_that_verifies(db, pg, rival, erasure_first):
    apply_example_policy(db)
    saved = db.value("select gateledger.checkpoint()")
    thread_id, person = ask(db)["thread_id"], session_token(db)
    if rival == "spend":
        review(db, thread_id, "approve", WORD)
    token = db.value("select gateledger.get_decision(%s) ->> 'approval_token'", thread_id)
    act, when_late, rows_after_it = {
        "answer": (lambda c: call_as(c, person, "review_thread", thread_id, "original", "approve", WORD), "GL204", 3),
        "spend": (lambda c: call_as(c, "", "validate_approval", "t", token).get("reason"), "erased", 4),
        "sealing": (lambda c: call_as(c, "", "run_maintenance")["sealed"], 0, 1),
        "erasure": (erase, 0, 0),
    }[rival]
    if erasure_first:
        assert race(db, erase, act) == when_late
    else:
        assert race(db, act, erase) == rows_after_it
    db.rows("select gateledger.run_maintenance()")
    assert db.rows("select * from gateledger.verify(%s)", saved) == []
    assert "quokka" not in pg("pg_dump", db.url)


def test_an_erasure_that_is_killed_changes_nothing(db):
    review(db, ask(db)["thread_id"], "approve", WORD)
    with db.connect(autocommit=False) as sealer, db.connect() as eraser, ThreadPoolExecutor(1) as pool:
        sealer.execute("select from gateledger_private.seal_head for update")  # Sealing is its last step.
        process, killed = eraser.info.backend_pid, pool.submit(erase, eraser)
        eventually(lambda: waiting(db))
        db.rows("select pg_terminate_backend(%s)", process)
        assert isinstance(killed.exception(), psycopg.OperationalError)
    assert (erased(db), db.rows("select * from gateledger.verify()")) == (0, [])
    assert db.value("select gateledger.get_decision(task_id => 't') ->> 'next_action'") == "execute"
    assert (db.value(ERASE), db.rows("select * from gateledger.verify()")) == (3, [])


def test_apply_says_what_keep_days_will_erase(db, tmp_path):
    ask(db)
    for days, rows in ((30, 0), (3, 1)):
        (tmp_path / "policy.toml").write_text(f"keep_days = {days}\n[tools]\n")
        said = db.cli("policy", "apply", tmp_path / "policy.toml").stdout
        assert f"contents that are {days} days old, for good. Rows that are that old by then: {rows}." in said
    assert db.value("select gateledger.run_maintenance() -> 'erased'") == 0
