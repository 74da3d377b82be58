"""A function that is opened to agents may take and return the usual Postgres types."""

import httpx
import jsonschema
import pytest

from scripts import dispatcher
from support.servers import serving

FUNCTIONS = """
create function gateledger.echo(
  day date, moment timestamptz, amount numeric, id uuid, days date[] default null, tags text[] default '{none}'
)
returns table (next_day date, at timestamptz, doubled numeric, same uuid, listed date[], tag text)
language sql stable set timezone = 'UTC'
as 'select day + 1, moment, amount * 2, id, days, unnest(tags)';

create function gateledger.halves(out half numeric, whole integer, out is_even boolean)
language sql stable as 'select whole / 2.0, whole % 2 = 0';

create function gateledger.count_to(last smallint) returns setof integer
language sql stable as 'select generate_series(1, last)';

create function gateledger.nothing() returns void language sql stable as '';

grant execute on function gateledger.echo, gateledger.halves, gateledger.count_to, gateledger.nothing
  to gateledger_reader;
call gateledger_private.register_calls();
"""
ID = "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"
GIVEN = {"day": "2026-09-02", "moment": "2026-09-02T14:30:00+02:00", "amount": "0.1000000000000000000001", "id": ID}


@pytest.fixture(scope="module")
def http(postgres):
    with postgres() as db:
        db.connection.execute(f"alter database {db.connection.info.dbname} set timezone = 'UTC'")
        db.connection.execute(FUNCTIONS)
        db.connection.execute(dispatcher.render(db.connection))
        with serving(db) as url, httpx.Client(base_url=url, headers={"X-API-Key": db.key()}, timeout=60) as client:
            yield client


def answer(http, function, **arguments):
    """The result, which must fit the schema that OpenAPI gives for it."""
    operation = http.get("/openapi.json").json()["paths"][f"/rpc/{function}"]["post"]
    result = http.post(f"/rpc/{function}", json=arguments).raise_for_status().json()
    jsonschema.validate(result, operation["responses"]["200"]["content"]["application/json"]["schema"])
    return result


def test_a_table_comes_back_as_a_list_of_rows(http):
    row = {"next_day": "2026-09-03", "at": "2026-09-02T12:30:00+00:00", "doubled": 0.2, "same": ID}
    assert answer(http, "echo", **GIVEN) == [{**row, "listed": None, "tag": "none"}]
    assert answer(http, "echo", **GIVEN, days=["2026-01-31"], tags=["a,b", '"']) == [
        {**row, "listed": ["2026-01-31"], "tag": tag} for tag in ("a,b", '"')
    ]
    assert answer(http, "echo", **GIVEN, tags=[]) == []
    by_url = http.post("/rpc/echo", params={**GIVEN, "tags": "a,b"})
    assert by_url.text.count("0.2000000000000000000002") == 2


def test_other_results(http):
    assert answer(http, "halves", whole=3) == {"half": 1.5, "is_even": False}
    assert answer(http, "count_to", last=3) == [1, 2, 3]
    assert answer(http, "nothing") is None


def test_a_bad_value_is_refused_by_its_name(http):
    refused = http.post("/rpc/echo", json={**GIVEN, "days": ["2026-01-31", "soon"]})
    assert (refused.status_code, refused.json()["message"]) == (
        422,
        'Item 2 of days is "soon". Give a date, such as 2026-09-02.',
    )


def test_openapi_names_each_type(http):
    operation = http.get("/openapi.json").json()["paths"]["/rpc/echo"]["post"]
    given = operation["requestBody"]["content"]["application/json"]["schema"]["properties"]
    assert given["days"] == {"type": "array", "items": {"type": "string", "format": "date"}}
    assert (given["moment"]["format"], given["id"]["format"], given["amount"]) == (
        "date-time",
        "uuid",
        {"type": "number"},
    )
    rows = operation["responses"]["200"]["content"]["application/json"]["schema"]["items"]
    assert rows["properties"]["next_day"] == {"type": ["string", "null"], "format": "date"}
