\ir ../../begin.psql
select no_plan();

select gateledger.create_key('quoted', '{read}') as key \gset
select jsonb_build_object('pr', 'https://g.example.com/1', 'decision', 'hold', 'title', repeat('a ', 240) || :'key',
  'checks', jsonb_build_array('It prints ' || :'key'), 'note', 'password=example') as entry \gset

select gateledger.record_decision('pr_merge', 'shop', :'entry', idempotency_key => 'k') as receipt \gset
select is(:'receipt'::jsonb #> '{gate_decision,payload}', replace(:'entry', :'key', '[redacted]')::jsonb, 'an entry loses a known credential, and no more');
select matches(:'receipt'::jsonb ->> 'warnings', 'holds a credential', 'and the receipt says so');
select is(gateledger.record_decision('pr_merge', 'shop', :'entry', idempotency_key => 'k') -> 'replayed', 'true', 'a retry matches');
select refuses(format($$select gateledger.record_decision('pr_merge', 'shop', '{}', idempotency_key => %L)$$, :'key'), 'invalid_argument',
  'a credential cannot be an idempotency key');

select matches(gateledger.record_outcome('pr_merge', 'https://g.example.com/1', 'leaked ' || :'key', null, 'https://ci.example.com/?k=' || :'key', 'o')
  ->> 'warnings', 'holds a credential', 'an outcome''s receipt says so too');
select is(gateledger.record_outcome('pr_merge', 'https://g.example.com/1', 'leaked ' || :'key', null, 'https://ci.example.com/?k=' || :'key', 'o')
  -> 'replayed', 'true', 'and its retry matches');
select gateledger.retract_outcome(id, 'Not ' || :'key') from gateledger.outcomes;

select gateledger.set_webhook(null, 'https://chat.example.com/hook') is null, ask('t', '{}');
select answer('ann', 't', 'comment', 'Is it ' || :'key'), answer('ann', 't', 'approve', 'Use ' || :'key'), take_back('ann', 't', 'Not ' || :'key');
select sign_in('ann') is null, gateledger.add_note((:'receipt'::jsonb #> '{gate_decision,id}')::bigint, :'key', 'Revoke ' || :'key');
select as_service();

select ledger_file(rating(2, :'key', more => format('"human_feedback": ["Revoke %s"]', :'key'))) as file \gset
select is(outcomes(import_run(:'file')), 'imported=1 feedback_imported=1', 'an import takes such an entry');
select is(outcomes(import_run(:'file' || ' ')), 'already_present=1', 'once');

select gateledger.run_maintenance();
select is_empty(format('select holders(%L)', left(:'key', 16)), 'no entry, outcome, note, message or report keeps any of it');

select * from finish();
