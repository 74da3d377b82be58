-- Reading a view the PostgREST way. tests/py/test_postgrest_fuzz.py compares generated filters with SQL.
\ir ../../begin.psql
select plan(79);

create view gateledger.pets (id, name, tame, tags, born, data) as values
  (1, 'Rex', true, '{a,b}'::text[], date '2020-01-01', '{"size": 3, "toys": ["ball", "rope"], "a b": {"c-d": 1}}'::jsonb),
  (2, 'a,b (c)', false, '{b}', '2021-01-01', '{"size": 10}'),
  (3, 'say "hi"\', null, '{}', null, '{}'),
  (4, null, true, null, '2023-01-01', null);
create view gateledger.numbers as select generate_series(1, 1500) as id, repeat('x', 20000) as wide;
grant select on gateledger.pets, gateledger.numbers to gateledger_reader;
select set_config('tap.key', gateledger.create_key('reader', '{read}'), true);

create type tap.answer as (status integer, body jsonb, content_range text);
create function tap.get(query text, view text default 'pets', accept text default null, prefer text default null,
  range text default null, method text default 'GET', profile text default null)
returns tap.answer
language sql begin atomic
  select r.status, r.response::jsonb, r.content_range
  from gateledger_app.rest_read(current_setting('tap.key'), method, view, array(
    select part from string_to_table(query, '&') pair,
      unnest(array[split_part(pair, '=', 1), substr(pair, strpos(pair, '=') + 1)]) part
  ), accept, prefer, profile, range) r;
end;
create function tap.ids(query text) returns text
language sql return (
  select coalesce(body ->> 'message', jsonb_path_query_array(body, '$[*].id')::text) from tap.get(query)
);

set local role gateledger_reader;

select is(ids(query), expected, query) from (values
  ('id=neq.2&id=lte.3', '[1, 3]'),
  ('name=eq.a,b (c)', '[2]'),
  ('name=not.like.R*', '[2, 3]'),
  ('name=ilike.r_X', '[1]'),
  ('name=in.("a,b (c)",Rex,"say \"hi\"\\")', '[1, 2, 3]'),
  ('id=in.()', '[]'),
  ('id=in.("")', '[]'),
  ('name=not.in.("")', '[1, 2, 3, 4]'),
  ('data->>"--34"=is.null', '[1, 2, 3, 4]'),
  ('id=not.in.(1, 2)', '[3, 4]'),
  ('tame=is.NULL', '[3]'),
  ('tame=not.is.true', '[2, 3]'),
  ('born=is.not_null&born=gt.2020-06-01', '[2, 4]'),
  ('tags=cs.{a,b}', '[1]'),
  ('data=cs.{"toys": ["ball"]}', '[1]'),
  ('data->size=gt.4', '[2]'),
  ('data->>size=gt.2', '[1]'),
  ('data->toys->>-1=eq.rope', '[1]'),
  ('data->a b->>c-d=eq.1', '[1]'),
  ('tags->>0=eq.b', '[2]'),
  ('or=(id.eq.4, and(tags.cs.{a,b},not.or(id.gt.1,name.is.null)),name.eq."a,b (c)")', '[1, 2, 4]'),
  ('not.or=(id.in.(1,2),data->>size.not.is.null)', '[3, 4]'),
  ('or=(id.eq.1,id.eq.2)&id=eq.2', '[2]'),
  ('order=tame.desc.nullslast,id.desc', '[4, 1, 2, 3]'),
  ('order=data->size.nullsfirst,id&limit=2&offset=1', '[4, 1]'),
  ('name=eq.''; drop table x; --', '[]')
) cases (query, expected);

select is((get('id=eq.1&select=n:name,data->toys->0,data->>size,"x''y":data->"a b"')).body,
  '[{"n": "Rex", "toys": "ball", "size": "3", "x''y": {"c-d": 1}}]', 'aliases, and paths named for their last key');
select is((get('id=eq.2&select=*,twice:id')).body -> 0, ((get('id=eq.2')).body -> 0) || '{"twice": 2}', 'a star among fields');

select ok(r.status = 400 and r.body ->> 'code' = code and strpos(r.body ->> 'message', named) > 0, left(query, 60) || ' is refused by name')
from (values
  ('name=fts.cat', 'PGRST100', 'fts'),
  ('name=like(any).{a}', 'PGRST100', 'like(any)'),
  ('id=5', 'PGRST100', '5'),
  ('select=id,notes(*)', 'PGRST100', 'notes(*)'),
  ('select=id::text', 'PGRST100', '::text'),
  ('select=id.sum()', 'PGRST100', 'sum()'),
  ('select=data->>--34', 'PGRST100', '--34'),
  ('data->>-size=eq.3', 'PGRST100', '-size'),
  ('order=data->a- b', 'PGRST100', 'a- b'),
  ('order=id.sideways', 'PGRST100', 'sideways'),
  ('limit=-1', 'PGRST100', 'limit'),
  ('limit=1&limit=2', 'PGRST100', 'limit'),
  ('or=(id.eq.1)x', 'PGRST100', 'x'),
  ('or=(or(or(or(or(or(or(or(or(id.eq.1)))))))))', 'PGRST100', '8 levels'),
  (repeat('id=gt.0&', 100) || 'id=gt.0', 'PGRST100', '100 conditions'),
  (format('name=like.%1$s&name=ilike.%1$s', repeat('a', 251)), 'PGRST100', '500 characters'),
  ('columns=id', '42703', 'columns'),
  ('id=eq.one', '22P02', 'one'),
  ('id=like.1*', '42883', 'integer'),
  ('name=is.true', '42804', 'IS TRUE')
) cases (query, code, named), get(query) r;
select is((get('name=eq.' || repeat('x', 8000))).status, 400, 'a query has a most length');
select is((get('select=' || repeat('data->a,', 16) || 'data->a')).status, 400, 'and a column cannot be multiplied');

select is(concat_ws(' ', r.status, r.content_range, r.body ->> 'code'), expected, what) from (values
  (get('select=id', 'numbers'), '200 0-999/*', 'at most 1000 rows'),
  (get('select=id&limit=5000&offset=1400', 'numbers', prefer => 'count=exact'), '206 1400-1499/1500', 'a count'),
  (get('', prefer => 'count=exact'), '200 0-3/4', 'all of what was counted'),
  (get('limit=0', prefer => 'count=exact'), '206 */4', 'only a count'),
  (get('id=eq.9', prefer => 'count=exact'), '200 */0', 'none'),
  (get('offset=5', prefer => 'count=exact'), '416 */4 PGRST103', 'past the end'),
  (get('limit=3', range => '1-'), '200 1-2/*', 'a Range within a limit'),
  (get('', range => '1-2', method => 'HEAD'), '200 0-3/*', 'HEAD ignores a Range'),
  (get('limit=0&offset=1'), '416 PGRST103', 'no rows at an offset'),
  (get('limit=0&offset=0'), '200 */*', 'no rows at the start'),
  (get('limit=0', prefer => 'count=exact', range => '7-9'), '206 */4', 'a limit of 0 sets a Range aside'),
  (get('', range => '2-1'), '416 PGRST103', 'a Range that runs backwards'),
  (get('', 'numbers'), '413 GL003', 'an answer has a most size'),
  (get('', 'numbers', method => 'HEAD'), '200 0-999/*', 'which HEAD does not reach'),
  (get('', accept => 'application/vnd.pgrst.object+json'), '406 PGRST116', 'several rows are no object'),
  (get('', accept => 'text/csv'), '400 PGRST107', 'another format'),
  (get('', accept => 'application/vnd.pgrst.array+json;nulls=stripped'), '400 PGRST107', 'or a variant of one'),
  (get('', prefer => 'count=planned'), '400 PGRST122', 'another preference'),
  (get('', profile => 'gateledger_private'), '400 PGRST106', 'another schema'),
  (get('', method => 'DELETE'), '405 PGRST117', 'a write')
) cases (answer, expected, what), lateral (select (answer).*) r;
select is((get('id=eq.1&select=id', accept => 'application/vnd.pgrst.object+json')).body, '{"id": 1}', 'a single object');
select is(coalesce(r.body ->> 'code', jsonb_typeof(r.body)), expected, 'Accept: ' || accept) from (values
  ('application/json, application/vnd.pgrst.object+json', 'array'),
  ('application/vnd.pgrst.object+json, application/json', 'object'),
  ('application/vnd.pgrst.object+json; q=0.5, application/json', 'array'),
  ('*/*, application/vnd.pgrst.object+json', 'object'),
  ('text/html, application/xml;q=0.9, */*;q=0.8', 'array'),
  ('text/csv, application/json', 'PGRST107'),
  ('text/csv;q=0.1, application/json; charset=utf-8', 'array'),
  ('application/vnd.pgrst.object+json;nulls=stripped, */*', 'PGRST107')
) cases (accept, expected), get('id=eq.1', accept => accept) r;

select * from finish();
