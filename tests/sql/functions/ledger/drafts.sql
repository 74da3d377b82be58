\ir ../../begin.psql
select plan(14);
set local role gateledger_recorder;

select receipt('{"title": "first", "pr": "https://a.example.com/1"}');
select gateledger.record_decision('pr', 'other', '{"title": "second", "pr": "https://a.example.com/1"}', corrects_id => id_of('first'));
select is((select corrected_by from gateledger.decisions where title = 'first'), array[id_of('second')], 'the earlier row shows its correction');
select is(gateledger.get_gate_decision(id_of('first')) - 'gate_decision', jsonb_build_object('other_ratings_count', 1, 'other_ratings',
  jsonb_build_array(jsonb_build_object('id', id_of('second'), 'gate', 'pr_merge', 'surface', 'other', 'decided_at', null,
    'decision', null, 'corrects_id', id_of('first'), 'retracts_id', null))), 'a decision lists its artifact''s other ratings');
select matches(gateledger_app.tool_get_gate_decision(id_of('first')) ->> 'text',
  'Other ratings of this artifact \(1 of 1\): #' || id_of('second'), 'for a model too');
select is(titles('{"current": true}'), 'second', 'current hides it');
select refuses($$select gateledger.record_decision('pr', 'shop', '{"pr": "https://a.example.com/2"}', corrects_id => id_of('first'))$$,
  'invalid_correction', 'another artifact');
select refuses($$select gateledger.record_decision('issue', 'shop', '{"issue": "https://a.example.com/1"}', corrects_id => id_of('first'))$$,
  'invalid_correction', 'another gate');
select refuses($$select gateledger.record_decision('pr', 'shop', '{}', corrects_id => 0)$$, 'invalid_correction', 'no such row');
select receipt('{"title": "no URL", "pr": "#12"}');
select refuses($$select gateledger.record_decision('pr', 'shop', '{"pr": "#99"}', corrects_id => id_of('no URL'))$$,
  'invalid_correction', 'another artifact, though neither has a URL');
select lives_ok($$select gateledger.record_decision('pr', 'shop', '{"pr": "#12"}', corrects_id => id_of('no URL'))$$, 'the same one');

select gateledger.record_decision('pr', 'shop', '{"title": "once", "n": 1.0}', 'session-1', idempotency_key => 'k');
select is(gateledger.record_decision('PR', 'Shop', '{"n": 1.00, "title": "once"}', 'session-2', idempotency_key => 'k') #>> '{gate_decision,id}',
  id_of('once')::text, 'equal content, however it is spelt, is a replay');
select is((select count(*) from gateledger.decisions where title = 'once'), 1::bigint, 'and adds no row');
select refuses($$select gateledger.record_decision('pr', 'shop', '{"title": "once", "n": 2}', idempotency_key => 'k')$$,
  'idempotency_conflict', 'another entry');
select refuses($$select gateledger.record_decision('pr', 'web', '{"title": "once", "n": 1}', idempotency_key => 'k')$$,
  'idempotency_conflict', 'another surface');
select refuses($$select gateledger.get_gate_decision(0)$$, 'not_found', 'reading an id that is not there');

select * from finish();
