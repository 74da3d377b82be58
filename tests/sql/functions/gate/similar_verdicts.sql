\ir ../../begin.psql
select plan(10);

select sign_in('ann') as ann, gateledger.create_key('agent', '{request}') as agent \gset
select set_config('tap.ann', :'ann', true), set_config('tap.agent', :'agent', true);
create function pg_temp.review(task text, tool text, subject text, message text default null) returns text
language plpgsql as $$
declare
  v_thread text;
begin
  perform set_config('gateledger.credential', current_setting('tap.agent'), true);
  v_thread := gateledger.request_decision(task, tool, subject) ->> 'thread_id';
  perform set_config('gateledger.credential', current_setting('tap.ann'), true);
  return gateledger.review_thread(v_thread, 'original', 'approve', message) ->> 'thread_id';
end
$$;
create function pg_temp.alike(subject text, thread text default null) returns text language sql return (
  select coalesce(string_agg((select t.task_id from gateledger.threads t where t.id = v ->> 'thread'), ' '), '')
  from unnest(gateledger_private.similar_verdicts('Bash', subject, thread, 2)) v
);

select pg_temp.review('old', 'Bash', 'terraform destroy -target=db') as old, pg_temp.review('plan', 'Bash', 'terraform plan') as plan \gset
select pg_temp.review('other', 'bash', 'terraform destroy'), pg_temp.review('said', 'Bash', 'make', 'Mind the zebra.');
select count(pg_temp.review('t' || n, 'Bash', case n % 4 when 0 then 'git push origin' else 'npm test' end))
from generate_series(1, 240) n;

select is(pg_temp.alike('terraform destroy -target=cache'), 'old plan', 'old calls of that tool, the most alike first');
select is(pg_temp.alike('terraform destroy', :'old'), 'plan', 'but not the thread in hand');
select is(pg_temp.alike('git push origin'), 't240 t236', 'of many equal calls, the newest');
select is(pg_temp.alike('feed zebra'), '', 'a reviewer''s message is no likeness');
select is(pg_temp.alike(null), '', 'no subject');
select is_empty($$select from gateledger.decisions d where d::text ~ 'terraform'$$, 'the ledger holds no subject');

select pg_temp.review('last', 'Bash', 'terraform apply') as last \gset
select gateledger.withdraw_approval(:'last'), gateledger.withdraw_approval(:'last');
select gateledger.get_review(:'plan') -> 'precedent' as precedent \gset
select ok(:'precedent'::jsonb #> '{latest,0}' @> '{"subject": "terraform apply", "decision": "withdrawn"}'
  and :'precedent'::jsonb #>> '{latest,1,subject}' = 'git push origin', 'a withdrawn approval is among the latest as that, once');
select is(:'precedent'::jsonb #>> '{similar,0,decision}', 'withdrawn', 'and among the similar');
select ok(:'precedent'::jsonb @> '{"approved": 243, "withdrawn": 1}', 'and is not counted as approved');
select is(jsonb_path_query_array(gateledger.search_decisions(jsonb_build_object('gate', 'tool_call', 'query', :'last', 'current', true)),
  '$.gate_decisions[*].decision'), '["withdrawn"]', 'in the ledger it corrects the approval');

select * from finish();
