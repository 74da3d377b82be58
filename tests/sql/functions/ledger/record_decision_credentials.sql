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
select import_run(:'file') as report \gset
select is(outcomes(:'report'), 'imported=1 feedback_imported=1', 'an import takes such an entry');
select matches(only_file(:'report') ->> 'warning', 'position 1 holds a credential', 'and says so');
select is(outcomes(import_run(:'file' || ' ')), 'already_present=1', 'once');

select gateledger.run_maintenance();
select is_empty(format('select holders(%L)', left(:'key', 16)), 'no entry, outcome, note, message or report keeps any of it');

-- Rows as release 0.2 stored them.
insert into gateledger_private.gate_decisions (gate, surface, payload, idempotency_key) values ('pr_merge', 'shop', :'entry', 'old');
select is(gateledger.record_decision('pr_merge', 'shop', :'entry', idempotency_key => 'old') -> 'replayed', 'true',
  'a retry matches a row that holds the credential');
insert into gateledger_private.gate_decisions (gate, surface, payload, source_key, recorded_via)
values ('pr_merge', 'old', rating(3, :'key')::jsonb, 'pr_merge|old|https://g.example.com/3|2026-03-04#1', 'import') returning id \gset
insert into gateledger_private.gate_decision_feedbacks (gate_decision_id, verdict, note, channel) values (:id, 'unspecified', :'key', 'imported');
insert into gateledger_private.gate_decisions (gate, surface, payload) values ('pr_merge', 'old', jsonb_build_object('title', :'key'));
select is(outcomes(import_run(ledger_file(rating(3, :'key', more => format('"human_feedback": ["%s"]', :'key')), format('{"title": "%s"}', :'key')),
  'PR_MERGE_GATE_OLD_LEDGER.json')), 'already_present=1 recorded_live=1', 'and so does an import');

select * from finish();
