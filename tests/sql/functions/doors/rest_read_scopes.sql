-- The server's login may read everything here, so only the key's scope stands in the way.
\ir ../../begin.psql
select plan(15);

select gateledger.create_key('reader', '{read}') as reader, gateledger.create_key('agent', '{record,request}') as agent,
  gateledger.create_key('auditor', '{audit}') as auditor, gateledger.create_key('gone', '{audit}') as gone \gset
select gateledger.revoke_key('gone');

create function tap.statuses(key text, views text) returns text
language sql return (
  select string_agg(distinct r.status::text, ' ')
  from string_to_table(views, ' ') view, gateledger_app.rest_read(key, 'GET', view, '{}', null, null, null, null) r
);
create function tap.rpc(key text, method text, function text, parameters text[] default '{}', body text default '') returns text
language sql return (
  select concat_ws(' ', status, response::jsonb ->> 'code')
  from gateledger_app.rest_call(key, method, function, parameters, null, null, null, null, convert_to(body, 'UTF8'), '{}', null)
);
\set audited 'requests threads reviews events token_uses admin_events policies metrics'

select is(statuses(:'auditor', :'audited' || ' decisions'), '200', 'an audit key reads the requests and the ledger');
select is(statuses(:'reader', 'decisions notes gates'), '200', 'a read key reads the ledger');
select is(statuses(:'reader', :'audited'), '403', 'and nothing about requests');
select is(statuses(:'agent', :'audited'), '403', 'nor does a key that makes them');
select is((gateledger_app.scrape(:'agent')).status, 403, 'nor does it get the metrics');
select is(statuses(key, :'audited' || ' nothing'), '401', 'a missing or revoked key learns nothing') from unnest(array['', :'gone']) key;
select is(statuses(:'auditor', 'keys people webhooks sealed_log api_keys gateledger_private.api_keys pg_authid'), '404',
  'no key reads an admin''s view, or a table');

select is(rpc(:'auditor', 'GET', 'search_decisions', '{gate,pr_merge}'), '200', 'GET calls a function that only reads');
select is(rpc(:'agent', 'GET', 'record_decision'), '405 PGRST101', 'and no other');
select is(rpc(:'auditor', 'POST', 'record_decision'), '403 GL009', 'an audit key does not write');
select is(rpc(:'auditor', method, 'list_gate_surfaces', '{select,gate}'), '400 PGRST100', method || ' ignores no parameter')
from unnest('{GET,POST}'::text[]) method;
select is(rpc(:'agent', 'POST', 'validate_approval', body => '{"task_id": "t", "signature": "x"}'), '403 GL205',
  'a refused token is an error to a PostgREST client');

set local role gateledger_recorder;
select is(statuses(:'auditor', :'audited'), '403', 'a key gets no more than the server''s login has');

select * from finish();
