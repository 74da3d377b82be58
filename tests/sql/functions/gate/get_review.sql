\ir ../../begin.psql
select plan(18);
select gateledger.apply_policy(example_policy());

select gateledger.request_decision(task, 'issue_refund', task, '{"amount": 500, "a": {"b": 1}}', risk_level => risk, expires_in => seconds)
from (values ('low', 'low', 5000), ('plain', null, 9000), ('critical', 'critical', 9000), ('soon', 'low', 60), ('back', 'critical', 60), ('done', null, 60))
  r (task, risk, seconds);
select review('back', 'request_changes', 'Less');
select review('done', 'reject', 'No');
select revise('plain', 'r1', 250);
select gateledger.log_event('plain', 'noise', null, jsonb_build_object('n', repeat('x', n * 30))) from generate_series(1, 150) n;
select gateledger.validate_approval('plain', 'guess');
select set_config('tap.thread', poll('plain') ->> 'thread_id', true) is null;

set local role gateledger_requester;
select throws_ok($$select gateledger.review_thread('x', 'original', 'approve')$$, '42501', null, 'an agent cannot review');
set local role gateledger_human;
select refuses(statement, 'unauthenticated', 'the role alone is not enough: ' || statement)
from unnest(array['select gateledger.list_reviews()', $$select gateledger.get_review('x')$$, $$select gateledger.review_thread('x', 'original', 'approve')$$]) statement;

select sign_in('reviewer') is null;
select is(jsonb_path_query_array(gateledger.list_reviews(), '$.threads[*].task_id'), '["soon", "critical", "plain", "low", "back"]', 'most urgent first');
select is(jsonb_path_query_array(gateledger.list_reviews(closed => true), '$.threads[*].state'), '["rejected"]', 'the closed ones');
select refuses($$select gateledger.get_review('THR-0')$$, 'not_found', 'an unknown thread');

select unnest(array[
  is(review #> '{revisions,1,changes}', '[
  {"path": "payload.a", "before": "{\"b\": 1}", "after": null}, {"path": "payload.amount", "before": "500", "after": "250"},
  {"path": "subject", "before": "\"plain\"", "after": "\"Refund\""}]', 'what changed between revisions'),
  is(review #> '{precedent,rejected}', '1', 'how people decided before'),
  is(jsonb_path_query_array(review, '$.timeline[0 to 1].kind') || (review -> 'timeline_total'), '["request", "revision", 153]', 'a flood keeps the thread''s own history'),
  ok(review @? '$.timeline[*].payload_left_out', 'a bulky payload is marked as left out')
]) from gateledger.get_review(current_setting('tap.thread')) review;
select is(jsonb_array_length(gateledger.get_review(current_setting('tap.thread'), whole => true) -> 'timeline'), 153, 'the whole timeline');
select results_eq(
  $$select item from generate_series(1, 3) page,
    jsonb_array_elements(gateledger.get_review(current_setting('tap.thread'), timeline_page => page) -> 'timeline') item order by item ->> 'at'$$,
  $$select case when length(item ->> 'payload') > 4000 then item - 'payload' || '{"payload_left_out": true}' else item end
    from jsonb_array_elements(gateledger.get_review(current_setting('tap.thread'), whole => true) -> 'timeline') item$$,
  'its pages hold each item once');
select is(gateledger.get_review(current_setting('tap.thread'), timeline_page => page) -> 'timeline_continues', to_jsonb(page = 1),
  'page ' || page || ' says whether there is more') from generate_series(1, 2) page;

reset role;
create function tap.revised(task text, before jsonb, after jsonb) returns jsonb
language plpgsql as $$
declare
  v_thread text := tap.ask(task, before, 'unlisted') ->> 'thread_id';
begin
  perform gateledger.log_event(task, concat_ws('.', 'revision', task, v_thread), null, jsonb_build_object('revision',
    jsonb_build_object('revision_id', 'r1', 'tool_name', 'unlisted', 'subject', 'Refund', 'request_payload', after)));
  perform tap.sign_in('reviewer');
  return gateledger.get_review(v_thread) -> 'revisions';
end
$$;
select is(jsonb_array_length(revised('long', jsonb_build_object(repeat('k', 30000), '{}'::jsonb),
  jsonb_build_object(repeat('k', 30000), '{"a": 1, "b": 2}'::jsonb)) #> '{1,changes}'), 1, 'a long path is not repeated for each change under it');
select unnest(array[
  is(revisions #> '{1,payload,b,0}', '{}', 'the newest revision is whole'),
  ok(revisions -> 0 @> '{"revision_id": "original", "payload_left_out": true}', 'and an older one that would take too much memory says so')
]) from to_jsonb(array_fill('{}'::jsonb, array[25000])) bulk, revised('bulky', jsonb_build_object('a', repeat('{', 70000)), jsonb_build_object('b', bulk)) revisions;

select * from finish();
