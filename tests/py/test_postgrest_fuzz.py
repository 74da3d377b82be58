"""Generated PostgREST queries: the good ones against SQL written apart from the parser, and the bad ones for faults."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from psycopg import sql

AWKWARD = ["", "a", "A", "b", "a,b", "(a)", 'a"b', "a\\b", "a.b", "a b", "it's", "%", "_", "null", "{a}", "é", "$1"]
OPERATORS = {"eq": "=", "neq": "<>", "gt": ">", "gte": ">=", "lt": "<", "lte": "<="}
# A field as PostgREST spells it, the same in SQL, and its values.
FIELDS = [
    ("id", "id", st.integers(0, 20).map(str)),
    ("word", "word", st.sampled_from(AWKWARD)),
    ("day", "day", st.sampled_from(["2026-01-03", "2026-01-09"])),
    ("data->>word", "data ->> 'word'", st.sampled_from(AWKWARD)),
    ("data->list->0", "data -> 'list' -> 0", st.integers(0, 12).map(str)),
]


@pytest.fixture(scope="module")
def reader(postgres):
    with postgres() as db:
        db.rows(
            """create table public.things as
            select id::integer, word, date '2026-01-01' + id::integer as day, nullif(id %% 3, 2) = 1 as flag,
              array[word, 'b'] as tags, jsonb_build_object('word', word, 'list', array[id %% 12, 1]) as data
            from unnest(%s::text[]) with ordinality words (word, id)""",
            [*AWKWARD, None],
        )
        db.rows("create view gateledger.things as table public.things")
        db.rows("grant select on gateledger.things to gateledger_reader")
        db.read_key = db.key("reader", "read")
        db.rows("set role gateledger_reader")
        yield db


def read(db, parameters):
    query = "select status, response from gateledger_app.rest_read(%s, 'GET', 'things', %s::text[], '', '', null, null)"
    ((status, response),) = db.rows(query, db.read_key, [part for pair in parameters for part in pair])
    return status, json.loads(response)


def quoted(value):
    return '"' + re.sub(r'["\\]', r"\\\g<0>", value) + '"'


def literal(value):
    return sql.Literal(value).as_string()


@st.composite
def comparisons(draw, nested):
    """A field, what follows it in PostgREST, and the same condition in SQL."""
    spell = quoted if nested else str
    field, column, values = draw(st.sampled_from(FIELDS))
    match draw(st.sampled_from(["order", "order", "in", "like", "is", "cs"])):
        case "order":
            word, value = draw(st.sampled_from(list(OPERATORS))), draw(values)
            said, meant = f"{word}.{spell(value)}", f"{column} {OPERATORS[word]} {literal(value)}"
        case "in":
            items = draw(st.lists(values, min_size=1, max_size=3).filter(lambda items: items != [""]))
            said, meant = f"in.({','.join(map(quoted, items))})", f"{column} in ({', '.join(map(literal, items))})"
        case "like":
            word, start = draw(st.sampled_from(["like", "ilike"])), draw(st.sampled_from(AWKWARD))
            field, said, meant = "word", f"{word}.{spell(start + '*')}", f"word {word} {literal(start + '%')}"
        case "is":
            state = draw(st.sampled_from(["null", "true", "false"]))
            field, said, meant = "flag", f"is.{state}", f"flag is {state}"
        case _:
            field, value = draw(st.sampled_from([("tags", "{a,b}"), ("data", '{"list": [1, 3]}')]))
            said, meant = f"cs.{value}", f"{field} @> {literal(value)}"
    return (field, f"not.{said}", f"not ({meant})") if draw(st.booleans()) else (field, said, meant)


@st.composite
def groups(draw, depth=1):
    """The name of a group of conditions, its brackets, and the same in SQL."""
    word, negation = draw(st.sampled_from(["or", "and"])), draw(st.sampled_from(["", "not"]))
    member = comparisons(nested=True).map(lambda c: (f"{c[0]}.{c[1]}", c[2]))
    if depth < 3:
        member |= groups(depth + 1).map(lambda g: (g[0] + g[1], g[2]))
    said, meant = zip(*draw(st.lists(member, min_size=1, max_size=3)), strict=True)
    return f"{negation}.{word}".lstrip("."), f"({','.join(said)})", f"{negation} (({f') {word} ('.join(meant)}))"


@settings(max_examples=200)
@given(
    filters=st.lists(comparisons(nested=False) | groups(), min_size=1, max_size=2),
    field=st.sampled_from(FIELDS),
    way=st.sampled_from(["asc", "desc", "asc.nullsfirst", "desc.nullslast"]),
    offset=st.integers(0, 2),
)
def test_generated_filters_give_the_rows_that_sql_gives(reader, filters, field, way, offset):
    paging = [("select", "id"), ("order", f"{field[0]}.{way},id"), ("limit", "12"), ("offset", str(offset))]
    status, rows = read(reader, [*((name, said) for name, said, _ in filters), *paging])
    where = " and ".join(f"({meant})" for *_, meant in filters)
    order = f"{field[1]} {way.replace('.nulls', ' nulls ')}, id"
    expected = reader.rows(f"select id from gateledger.things where {where} order by {order} limit 12 offset {offset}")
    assert (status, rows) == (200, [{"id": id_} for (id_,) in expected])


PIECES = [
    *("id", "word", "data", "tags", "flag", "day", "select", "order", "limit", "offset", "or", "and", "not", "desc"),
    *("eq.", "in.", "is.", "cs.", "like.", "null", "->", "->>", "::", "0", "-1", "99999999999", "1e999999"),
    *("id.eq.1", "or(", "(word.eq.", "eq.{", "in.(", "data->", "zq'); drop table zq; --", "zq", "$2", "%s", "é"),
    *"().,:*\"\\'{}! \n",
]
NOISE = st.lists(st.sampled_from(PIECES), max_size=7).map("".join)
NAMES = st.sampled_from(["select", "order", "or", "not.and", "limit", "id", "word", "data->zq", "tags"]) | NOISE


@settings(max_examples=800)
@given(st.lists(st.tuples(NAMES, NOISE), min_size=1, max_size=2))
def test_any_query_gets_rows_or_a_400_and_none_of_it_becomes_sql(reader, parameters):
    status, body = read(reader, parameters)
    if status == 400:
        assert set(body) == {"code", "message", "details", "hint"}
        assert re.fullmatch(r"PGRST100|22...|42703|42883|42804", body["code"])
        assert "function gateledger" not in body["message"]
        return
    assert status == 200
    plan = "select rows_sql || count_sql from gateledger_app.plan_view_read(%s, 'things', %s::text[], null, true)"
    statements = reader.value(plan, reader.read_key, [part for pair in parameters for part in pair])
    assert not re.search(r"zq|drop|;|--|\$2|é|[\\\n]", statements)
