"""The text index gives what a plain scan gives, and writers never wait for each other over it."""

import json
import random
import secrets
import subprocess
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bench.archive import entries
from gateledger.schema import installer
from support.database import Db

INDEXED = """
select ids, total from gateledger_private.find_decisions(gateledger_private.parse_filters(%s), null, 0)
"""
SCAN = """
select array(
  select id from gateledger_private.gate_decisions, gateledger_private.fold({column}) folded
  where strpos(folded, gateledger_private.fold(%s)) > 0 or strpos(folded, gateledger_private.fold(%s)) > 0
  order by decided_at desc nulls last, id desc
)
"""
RECORD = "select gateledger.record_decision('pr_merge', 'shop', %s) #> '{gate_decision,id}'"
INDEX = "select gateledger_private.index_batch()"

# Separators, LIKE's and JSON's special characters, letters that fold oddly, other scripts, and words near the limit.
ATOMS = st.sampled_from(
    [
        *"ab ,./`\\\"%_'\n\t:{}#7()nt-",
        *("  ", "the", "The ", "cart_total.py", "É", "é", "İ", "ı", "ΟΔΟΣ", "ς", "ß", "ẞ", "e\u0301", "日本語", "🙂"),
        *("\u00a0", "l/7", "$1", "%s", "x" * 998, "é" * 499, "".join(f"{n:x}" for n in range(1500))),
    ]
)
TEXTS = st.lists(ATOMS, min_size=1, max_size=10).map("".join)


def assert_same_as_a_scan(db, query):
    query = query[:500]
    if query.strip():
        escaped = json.dumps(query, ensure_ascii=False)[1:-1]
        expected = db.value(SCAN.format(column="payload::text"), query, escaped)
        assert db.rows(INDEXED, {"query": query}) == [(expected, len(expected))], query


@pytest.mark.slow
@settings(max_examples=30)
@given(texts=st.lists(TEXTS, min_size=8, max_size=20), others=st.lists(TEXTS, max_size=3), rng=st.randoms())
def test_any_query_finds_what_a_scan_finds(db, texts, others, rng):
    with db.connection.transaction(force_rollback=True):
        for text in texts:
            db.record({"reason": text, text[:20]: [1.50, None]})
            if rng.random() < 0.4:
                db.rows(INDEX)
        printed = [text for (text,) in db.rows("select payload::text from gateledger.decisions")]
        for source in [*texts, *printed]:
            start = rng.randrange(len(source))
            part = source[start : start + rng.choice([1, 2, 3, 5, 12, 100, 240])]
            assert_same_as_a_scan(db, rng.choice([part, part.upper()]))
        for query in [*others, *texts[:1]]:
            assert_same_as_a_scan(db, query)


@settings(max_examples=60)
@given(paths=st.lists(TEXTS, min_size=2, max_size=5), rng=st.randoms())
def test_any_part_of_a_url_finds_what_a_scan_finds(db, paths, rng):
    with db.connection.transaction(force_rollback=True):
        for path in paths:
            db.rows(
                "insert into gateledger_private.gate_decisions (gate, surface, artifact_url, payload)"
                " values ('pr_merge', 'shop', %s, '{}')",
                f"https://git.example.com/{path}",
            )
        expected = {}
        for path in paths:
            start = rng.randrange(len(path))
            if part := path[start : start + rng.choice([1, 2, 4, 9, 240])].upper()[:500].strip():
                expected[part] = db.value(SCAN.format(column="artifact_url"), part, part)
        db.rows("set local enable_seqscan = off; set local enable_indexscan = off; set local jit = off")
        assert {part: db.search(artifact_query=part) for part in expected} == expected


def test_realistic_entries_and_text_that_is_in_very_many_words(db):
    for gate, surface, entry in entries(60):
        db.record(entry, gate, surface)
    for n in range(5):
        db.record({"reason": " ".join(f"zq{n}x{m}zq" for m in range(400))})
    db.rows(INDEX)
    printed = [text for (text,) in db.rows("select payload::text from gateledger.decisions")]
    rng = random.Random(6)
    cuts = [(text, rng.randrange(len(text))) for text in printed]
    for query in ["e", "zq", "q z", "zq zq4x7", "in the", "the of", *(t[n : n + rng.randint(1, 40)] for t, n in cuts)]:
        assert_same_as_a_scan(db, query)


def test_text_in_many_words_of_most_entries(db):
    db.rows(
        "insert into gateledger_private.gate_decisions (gate, surface, payload)"
        " select 'pr_merge', 'shop', jsonb_build_object('r', case when n % 3 > 0 then 'zq' else 'zq' || n end)"
        " from generate_series(1, 2500) n"
    )
    for query in ("zq", "q1", "7"):
        assert_same_as_a_scan(db, query)


def test_a_search_reads_only_the_entries_that_it_must_and_writes_nothing(db):
    wanted = db.record({"reason": "see xylophone_case.py"})
    for gate, surface, entry in entries(46):
        db.record(entry, gate, surface)
    db.rows(INDEX)
    with db.connect(autocommit=False) as reader:
        reader.read_only = True
        reader.execute("set enable_seqscan = off")
        read = "select seq_tup_read + idx_tup_fetch from pg_stat_xact_user_tables where relname = 'text_packs'"
        assert reader.execute(INDEXED, ['{"query": "PHONE_case.p"}']).fetchone() == ([wanted], 1)
        assert reader.execute(INDEXED, ['{"query": "decided_a"}']).fetchone()[1] == 46
        # Each search checks that the newest entry is in the index, which reads one row.
        assert reader.execute(read).fetchone() == (2,)
        assert reader.execute(INDEXED, ['{"query": "see xylo"}']).fetchone() == ([wanted], 1)
        assert reader.execute(read).fetchone() == (4,)


def test_a_writer_with_an_old_snapshot_leaves_its_batch_for_later(db):
    db.record({"r": "early"})
    with db.connect(db.agents_url, autocommit=False) as late:
        late.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        late.execute("select")
        db.rows(INDEX)
        for _ in range(257):
            late.execute(RECORD, ['{"r": "late"}'])
    assert [db.rows(INDEXED, {"query": word})[0][1] for word in ("early", "late")] == [1, 257]
    assert db.value(INDEX) == 256
    assert not db.value("select gateledger_private.index_differs()")


@pytest.mark.parametrize("level", list(psycopg.IsolationLevel)[1:3])
def test_open_writers_with_the_same_new_words_do_not_wait(db, level):
    for _ in range(5):
        db.record({"decision": "hold"})
    with db.connect(db.agents_url, autocommit=False) as one, db.connect(db.agents_url, autocommit=False) as two:
        for writer in (one, two):
            writer.isolation_level = level
            # One thread drives both, so any wait would be for good.
            writer.execute("set lock_timeout = '5s'")
        kept = []
        # Enough for each to want to index while the other is open, and the words come in opposite orders.
        for n in range(260):
            one.execute(RECORD, [json.dumps({"decision": "hold", "r": f"fresh{n}"})])
        for n in reversed(range(260)):
            kept += two.execute(RECORD, [json.dumps({"decision": "hold", "r": f"fresh{n}"})]).fetchone()
        assert db.search(query="fresh") == []
        one.rollback()
    assert db.search(query="fresh259") == kept[:1]
    assert db.rows(INDEXED, {"query": "fresh"}) == [(kept[::-1], 260)]
    assert db.rows(INDEXED, {"surface": "shop"})[0][1] == 265


def test_racing_writers_leave_every_row_findable_and_counted_once(db):
    def write(seed):
        rng, committed = random.Random(seed), []
        with db.connect(db.agents_url, autocommit=False) as writer:
            for _ in range(40):
                made = [{"decision": rng.choice("ab"), "r": f"race{rng.randrange(99)}"} for _ in range(3)]
                ids = [writer.execute(RECORD, [json.dumps(entry)]).fetchone()[0] for entry in made]
                if rng.random() < 0.3:
                    writer.rollback()
                else:
                    writer.commit()
                    committed += ids
                if seed % 2:
                    db.rows(INDEX)
        return committed

    with ThreadPoolExecutor(6) as pool:
        committed = sorted((n for ids in pool.map(write, range(6)) for n in ids), reverse=True)
    assert db.rows(INDEXED, {"query": "race"}) == db.rows(INDEXED, {"surface": "shop"}) == [(committed, len(committed))]
    assert not db.value("select gateledger_private.index_differs()")


@pytest.mark.parametrize("locale", ["locale 'C'", "locale 'C' locale_provider icu icu_locale 'tr'"])
def test_the_index_is_exact_under_other_locales_and_after_a_restore(cluster, locale):
    name = f"locale_{secrets.token_hex(4)}"
    with cluster.connect() as connection:
        for database in (name, f"{name}_restored"):
            connection.execute(f"create database {database} template template0 {locale}")
    first, restored = Db(cluster.url(database=name)), Db(cluster.url(database=f"{name}_restored"))
    with first.connection, restored.connection:
        first.rows('create schema "Add ons"; create extension pg_trgm schema "Add ons"')
        installer.install(first.url)
        words = ["Préférence", "ИСПРАВЛЕНИЕ", "日本語のテスト", "DIŞ_İŞ", "ΟΔΟΣ", "LIMIT"]
        for n in range(20):
            first.record({"reason": f"{words[n % 6]} {words[n % 5]}"})
        first.rows(INDEX)
        dump = subprocess.check_output([cluster.bin / "pg_dump", first.url])
        subprocess.run([cluster.bin / "psql", "-Xq", "-v", "ON_ERROR_STOP=1", restored.url], input=dump, check=True)

        for db in (first, restored):
            db.rows("set enable_seqscan = off; set jit = off")
            for query in ("ÉFÉR", "правлен", "語のテ", "ş_iş", "δος", "limit", "ence исп", "スト οδ"):
                assert db.search(query=query), query
                assert_same_as_a_scan(db, query)
