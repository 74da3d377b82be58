\ir ../../begin.psql
select plan(15);
set local role gateledger_recorder;

create function pg_temp.retract(id bigint, surface text default 'shop', key text default null) returns jsonb
language sql return gateledger.record_decision('pr', surface, '{"reason": "Wrong URL.", "decision": "hold"}',
  retracts_id => id, idempotency_key => key);

select receipt('{"title": "kept", "pr": "https://a.example.com/2"}') is null;
select receipt('{"title": "slip", "pr": "https://a.example.com/1", "decided_at": "2026-03-01", "decision": "hold"}')
  #>> '{gate_decision,id}' as slip \gset

select refuses(format('select pg_temp.retract(%s, ''web'')', :slip), 'invalid_correction', 'a slip in the id shows as another surface');
select refuses('select pg_temp.retract(0)', 'invalid_correction', 'no such row');
select refuses(format($$select gateledger.record_decision('pr', 'shop', '{}', corrects_id => %s, retracts_id => %1$s)$$, :slip),
  'invalid_correction', 'a row either corrects or retracts');

select pg_temp.retract(:slip, key => 'k') as receipt \gset
select :'receipt'::jsonb #>> '{gate_decision,id}' as retraction \gset
select is(:'receipt'::jsonb -> 'warnings', '[]', 'a retraction needs no URL or date');
select results_eq('select artifact_url, decided_at::text, decision, retracts_id from gateledger.decisions where id = ' || :retraction,
  format($$values ('https://a.example.com/1', '2026-03-01', null::text, %s::bigint)$$, :slip),
  'it is a new row beside the old one, with no verdict');
select is((select array[d -> 'retracted', d -> 'corrected_by' -> 0, d -> 'decision']
  from jsonb_extract_path(gateledger.get_gate_decision(:slip), 'gate_decision') d),
  array['true', :'retraction', '"hold"']::jsonb[], 'the old row stays, and says that it was retracted');
select is(titles('{}'), 'slip slip kept', 'both are listed');
select is(titles('{"current": true}'), 'kept', 'neither is current');
select is(pg_temp.retract(:slip, key => 'k') - 'gate_decision', '{"replayed": true, "warnings": [], "dropped": []}', 'a retry is a replay');
select is(pg_temp.retract(:slip) #>> '{warnings,0}', format('Decision %s was already retracted, by decision %s.', :slip, :retraction),
  'a second retraction is told of the first');
select refuses(format('select pg_temp.retract(%s)', :retraction), 'invalid_correction', 'a retraction cannot be retracted');
select refuses(format($$select gateledger.record_decision('pr', 'shop', '{"pr": "https://a.example.com/1"}', corrects_id => %s)$$, :retraction),
  'invalid_correction', 'nor corrected');

select doesnt_match(gateledger.record_decision('pr', 'shop', '{"title": "first", "pr": "https://a.example.com/2"}',
  corrects_id => id_of('kept')) ->> 'warnings', 'already', 'a first correction');
select matches(gateledger.record_decision('pr', 'shop', '{"pr": "https://a.example.com/2"}', corrects_id => id_of('kept')) ->> 'warnings',
  format('already corrected, by decision %s\.', id_of('first')), 'a second correction is told of the first');

reset role;
select throws_ok($$insert into gateledger_private.gate_decisions (gate, surface, payload, is_retraction) values ('pr_merge', 'shop', '{}', true)$$,
  '23514', null, 'a retraction always cites a row');

select * from finish();
