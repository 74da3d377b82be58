-- A session keeps the plan of a look-up by id, and nothing else of the request.
\ir ../../begin.psql
select plan(13);

create view gateledger.squares as select n as id, n * n as square from generate_series(1, 20) n;
grant select on gateledger.squares to gateledger_reader;
insert into gateledger_private.gate_decisions (gate, surface, decision, title, payload)
values ('tool_call', 'zebra_tool', 'rejected', 'zebra', '{"thread": "THR-ZEBRA"}')
returning id as review \gset
select gateledger.create_key('reader', '{read}') as reader, gateledger.create_key('auditor', '{audit}') as auditor \gset

create function tap.get(key text, view text, parameters text[], prefer text default null) returns text
language sql return (
  select status || response from gateledger_app.rest_read(key, 'GET', view, parameters, null, prefer, null, null)
);
create function tap.kept() returns bigint
language sql return (select count(*) from pg_prepared_statements where starts_with(name, 'gateledger_'));

set local role gateledger_reader;
select get(:'reader', 'squares', parameters::text[])
from unnest(array['{square,eq.4}', '{id,gt.2}', '{id,eq.2,square,eq.4}', '{square,eq.4,id,eq.2}', '{id,eq.two}']) parameters;
select get(:'reader', 'squares', '{id,eq.2}', 'count=exact');
select is(kept(), 0::bigint, 'other filters, and a read with a count, are planned afresh');

select is(
  array(select get(:'reader', 'squares', array['id', 'eq.' || n]) from generate_series(1, 10) n),
  array(select format('200[{"id":%s,"square":%s}]', n, n * n) from generate_series(1, 10) n), 'each id gives its own row');
select is(kept(), 1::bigint, 'by one statement');
select is(get(:'reader', 'squares', '{id,eq.21}'), '200[]', 'which may find nothing');
select is(get(:'reader', 'squares', array['id', 'eq.2', 'select', $$"zq'\\,}":square$$]), $$200[{"zq'\\,}" : 4}]$$,
  'an alias comes through whole');
select is_empty($$select name from pg_prepared_statements where starts_with(name, 'gateledger_') and statement ~ 'zq'$$,
  'and is no part of the statement');

select is(bool_and(get(:'auditor', 'decisions', array['id', 'eq.' || :review + 0 * n]) ~ 'zebra'), true, 'an auditor reads a verdict')
from generate_series(1, 10) n;
select is(get(:'reader', 'decisions', array['id', 'eq.' || :review]), '200[]', 'and the same plan hides it from a reader');
set local role gateledger_requester;
select matches(get(:'auditor', 'decisions', array['id', 'eq.' || :review]), '^403', 'and from a login without the grant');

reset role;
create or replace view gateledger.squares as select n as id, n * n as square, 0 as added from generate_series(1, 20) n;
select is(get(:'reader', 'squares', '{id,eq.2}'), '200[{"id":2,"square":4,"added":0}]', 'a changed view is read as it is');
deallocate all;
select is(get(:'reader', 'squares', '{id,eq.3}'), '200[{"id":3,"square":9,"added":0}]', 'a session that lacks it prepares it');

select is(bool_and(get(:'reader', 'squares', array['id', 'eq.3', 'limit', n::text]) ~ '"square":9'), true, 'any number of shapes is answered')
from generate_series(1, 40) n;
select is(kept(), 32::bigint, 'and only so many are kept');

select * from finish();
