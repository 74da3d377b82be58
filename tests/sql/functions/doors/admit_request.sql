-- The server's login holds every agent role, so only these checks keep a key to its own scopes.
\ir ../../begin.psql
select plan(15);

select gateledger.create_key('reader', '{read}') as reader, gateledger.create_key('asker', '{request}') as asker,
  gateledger.create_key('recorder', '{record}') as recorder \gset

create function tap.rest(key text, function text, body text default '{}', retry_keys text[] default '{}') returns text
language sql return (
  select concat_ws(' ', status, response::jsonb ->> 'code')
  from gateledger_app.http_call(key, function, convert_to(body, 'UTF8'), '{}', retry_keys, true)
);
create function tap.tool(key text, groups text, name text) returns text
language sql return (
  select coalesce(structured::jsonb ->> 'code', 'done')
  from gateledger_app.mcp_call(key, groups, null,
    convert_to(jsonb_build_object('params', jsonb_build_object('name', name))::text, 'UTF8'))
);

set local role gateledger_recorder;
select is(rest(:'reader', 'search_decisions'), '200', 'REST: a key reads with the read scope');
select is(rest(:'recorder', 'search_decisions'), '200', 'and with the record scope');
select is(rest(:'asker', 'search_decisions'), '403 forbidden', 'but not with the request scope');
select is(rest(:'reader', 'record_decision', '{"gate": "pr", "surface": "s", "entry": {}}'), '403 forbidden',
  'a reader cannot record');
select is(rest('', 'search_decisions'), '401 unauthenticated', 'no key is not the server''s own login');
select is(rest('glk_guess', 'search_decisions'), '401 unauthenticated', 'nor is a wrong one');
select is(rest(:'recorder', 'create_key', '{"name": "x"}'), '404 not_found', 'an admin''s function is not there');
select is(rest(:'asker', 'request_decision', '{"task_id": "t", "tool_name": "x", "subject": "s"}'), '403 forbidden',
  'a key gets no more than the server''s login has');

select is(rest(:'recorder', 'record_decision', '{"gate": "pr", "surface": "s", "entry": {}}', '{k}'), status,
  'the Idempotency-Key header reaches a function that takes it')
from unnest('{201,200}'::text[]) status;
select is(rest(:'reader', 'get_gate_decision', '{"id": 0}', '{k}'), '404 not_found', 'and does not trouble another');

select is(tool(:'reader', 'gate_decisions', 'search_gate_decisions'), 'done', 'MCP: a key reads with the read scope');
select is(tool(:'asker', 'gate_decisions', 'search_gate_decisions'), 'forbidden', 'but not with the request scope');
select is(tool(:'recorder', 'gate_decisions_readonly', 'record_gate_decision'), 'forbidden', 'a read-only group reads');

reset role;
select gateledger_private.present('', 'api');
select refuses($$select gateledger.record_decision('pr', 's', '{}')$$, 'unauthenticated',
  'behind those checks too, an empty key is not the login');

select * from finish();
