-- People's verdicts on calls are for auditors and people. The row is written as older releases wrote it.
\ir ../../begin.psql
select plan(30);

insert into gateledger_private.gate_decisions (gate, surface, decision, title, decided_at, payload)
values ('tool_call', 'zebra_tool', 'rejected', 'zebra --wipe', '2026-01-05', '{"thread": "THR-ZEBRA", "subject": "zebra --wipe"}')
returning id as review \gset
select receipt('{"title": "rating", "decision": "hold"}'), sign_in('ann') as ann \gset
select gateledger.add_note(:review, 'zebra was right'), as_service();
select gateledger.create_key('reader', '{read}') as reader, gateledger.create_key('recorder', '{record}') as recorder,
  gateledger.create_key('auditor', '{audit}') as auditor \gset

create function tap.rest(key text, function text, body text) returns text
language sql return (
  select status || response from gateledger_app.http_call(key, function, convert_to(body, 'UTF8'), '{}', '{}', false)
);
create function tap.view(key text, name text) returns text
language sql return (
  select content_range || response from gateledger_app.rest_read(key, 'GET', name, '{}', null, 'count=exact', null, null)
);
create function tap.tool(key text, name text, arguments jsonb) returns text
language sql return (
  select content from gateledger_app.mcp_call(key, 'gate_decisions', null, convert_to(
    jsonb_build_object('params', jsonb_build_object('name', name, 'arguments', arguments))::text, 'UTF8'))
);
create function tap.seen() returns text
language sql return (select count(*) from gateledger.decisions where gate = 'tool_call') || ' ' || (select count(*) from gateledger.notes);

select is(left(rest(:'reader', function, body), 3) || left(rest(:'auditor', function, body), 3), '403200', function || ' needs the audit scope')
from (values
  ('search_decisions', '{"filters": {"gate": "Tool-Call"}}'),
  ('get_gate_decision', format('{"id": %s}', :review)),
  ('get_gate_calibration', '{"gate": "tool_call", "surface": "zebra_tool"}'),
  ('list_gate_surfaces', '{"gate": "tool_call"}'),
  ('find_precedents', '{"gate": "tool_call", "entry": {"subject": "zebra"}}')
) doors (function, body);
select ok(tool(:'reader', name, arguments) ~ 'audit scope' and tool(:'auditor', name, arguments) ~ 'zebra', name || ' too')
from (values
  ('search_gate_decisions', '{"gate": "tool_call"}'::jsonb),
  ('get_gate_decision_feedback', '{"gate": "tool_call"}'),
  ('get_gate_decision_feedback', jsonb_build_object('decision_id', :review))
) tools (name, arguments);

select matches(rest(:'auditor', 'search_decisions', '{"filters": {"query": "wipe"}}'), 'tool_call, where this finds 1', 'an auditor gets a hint');
select doesnt_match(rest(:'reader', 'search_decisions', body), 'tool_call|zebra_tool|zebra --', 'no hint to a reader: ' || body)
from unnest(array['{"filters": {"query": "wipe"}}', '{"filters": {"words": "zebro"}}', '{"filters": {"surface": "zebra_tol"}}']) body;
select gateledger.run_maintenance() is null;
select doesnt_match(rest(:'reader', 'search_decisions', '{"filters": {"words": "zebro"}}'), 'zebra', 'nor from the index');
select doesnt_match(rest(:'recorder', 'record_decision', format('{"gate": "pr_merge", "surface": "s", "entry": {}, "%s": %s}', argument, :review)),
  '(?i)zebra|^20', 'a refused ' || argument || ' quotes nothing')
from unnest('{corrects_id,retracts_id}'::text[]) argument;

select as_service();
select matches(view(:'reader', 'decisions'), '^0-0/1(?!.*zebra)', '/rest/v1 leaves the row out, and does not count it');
select is(view(:'reader', 'notes'), '*/0[]', 'nor its notes');
select matches(view(:'auditor', 'decisions'), '^0-1/2.*zebra', 'but not for an audit key');

select as_service();
set local role gateledger_reader;
select is(seen(), '0 0', 'a reader''s login sees neither');
select refuses($$select gateledger.search_decisions('{"gate": "tool_call"}')$$, 'forbidden', 'nor searches them');
select lives_ok($$select from gateledger.decisions where 1 / (strpos(concat(title, payload), 'zebra') = 0)::integer = 1$$,
  'nor do its own conditions meet the words');
reset role;
grant usage on schema gateledger, tap to pg_monitor;
grant select on gateledger.decisions, gateledger.gates to pg_monitor;
set local role pg_monitor;
select results_eq('select d.title, d.corrected_by, g.readable from gateledger.decisions d, gateledger.gates g where g.reserved',
  $$values ('rating', '{}'::bigint[], false)$$, 'a role of the DBA''s own needs only SELECT, and sees the same');
select throws_ok('select gateledger_private.current_sight()', '42501', null, 'and cannot call what the views do');
set local role gateledger_recorder;
select is(seen(), '0 0', 'nor does a recorder''s');
set local role gateledger_auditor;
select is(seen(), '1 1', 'an auditor''s does');
set local role gateledger_admin;
select is(seen(), '1 1', 'and an admin''s');
set local role gateledger_human;
select is(seen(), '0 0', 'the pages'' login is no person');
set local gateledger.credential = :'ann';
select is(seen(), '1 1', 'until one signs in');
reset role;
select as_service(), gateledger.disable_person('ann');
set local gateledger.credential = :'ann';
select is(seen(), '0 0', 'and only while that lasts');
select as_service(), gateledger.revoke_key('auditor');
set local gateledger.credential = :'auditor';
select is(seen(), '0 0', 'as with a key');

select * from finish();
