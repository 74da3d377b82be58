-- What follows from a key's owner, and from a change of owner.
\ir ../../begin.psql
select no_plan();

select gateledger.apply_policy('{"tools": {"edit": {"default": "review", "standing_for": 3600},
  "deploy": {"default": "review", "reviewers": "ops"}}}');
select tap.enrol('ops', 'ann', 'bo');
select gateledger.create_key('laptop', '{request}', 'ANN') as key \gset
create table secret as select :'key'::text as key;

create function ask(task text, tool text default 'edit') returns jsonb language sql begin atomic
  select set_config('gateledger.credential', key, true) from secret;
  select gateledger.request_decision(task, tool, 'Hush', jsonb_build_object('task', task));
end;
-- Ann approves a new request, for an hour, and this gives its token.
create function approved(task text) returns text language plpgsql as $$
declare
  v_thread text := ask(task) ->> 'thread_id';
begin
  perform tap.sign_in('ann'), gateledger.review_thread(v_thread, 'original', 'approve', standing_for => 3600);
  perform set_config('gateledger.credential', key, true) from secret;
  return gateledger.get_decision(v_thread) ->> 'approval_token';
end
$$;

select throws_like($$select gateledger.create_key('x', '{request}', 'anne')$$, 'Nobody is named "anne".', 'an owner is a person');
select throws_like($$select gateledger.create_key('x', '{request}', '')$$, 'Nobody is named%', 'and a blank makes no service');

select gateledger.set_webhook(null, 'https://reviewers.example/hook'),
  gateledger.add_notice_target('json://all.example'), gateledger.add_notice_target('json://ops.example', 'ops'),
  gateledger.add_notice_target('json://ann.example', person => 'Ann'),
  gateledger.add_notice_target('json://bo.example', person => 'bo');
select ask('open', 'deploy') ->> 'thread_id' as open \gset
update gateledger_private.webhook_outbox set next_attempt_at = now();
select results_eq($$
  select n ->> 'url', n::text ~ 'Hush|deploy|laptop', n #>> '{bodies,0}' like '%/reviews/THR-%'
  from jsonb_array_elements(gateledger_app.claim_notices('https://gate.example')) n order by 1$$,
  $$values ('json://all.example', false, true), ('json://ann.example', true, true), ('json://ops.example', true, true)$$,
  'a notice holds only a link, unless it goes to the owner or the answering group');
select set_eq('select jsonb_object_keys(body) from gateledger.webhook_deliveries', '{type,timestamp,thread_id}'::text[],
  'and so does the reviewers'' webhook');

select approved('before') as token \gset
select is(ask('before') ->> 'status', 'allow', 'an owner''s standing approval serves their agent');
select gateledger.set_key_owner('laptop', 'ann');
select is(ask('before') ->> 'status', 'allow', 'naming the same owner again ends nothing');

select gateledger.set_key_owner('laptop', 'bo'), gateledger.set_key_owner('laptop', 'ann');
select is((select status from gateledger.threads where id = :'open'), 'cancelled', 'a change of owner cancels threads');
select is(gateledger.validate_approval('before', :'token') ->> 'reason', 'voided', 'voids tokens, even if it is undone');
select is(ask('before') ->> 'status', 'pending_review', 'and ends standing approvals');
select is((select count(*) from gateledger.admin_events where action = 'key.owner_changed'), 2::bigint, 'it is logged');

select approved('tightened') as token \gset
select gateledger.apply_policy('{"tools": {"edit": {"default": "review", "standing_for": 3600, "reviewers": "ops"}}}');
select is(gateledger.validate_approval('tightened', :'token') ->> 'reason', 'approvers_missing',
  'once policy names the owner''s own group, their approval does not count');
select is(ask('tightened') ->> 'status', 'pending_review', 'nor does their standing approval');

select gateledger.set_key_owner('laptop', 'bo'), ask('last');
select results_eq($$select distinct task_id = 'last', owner from gateledger.requests order by 1$$,
  $$values (false, 'ann'), (true, 'bo')$$, 'each request keeps the owner that it had');

select gateledger.disable_person('bo');
select throws_like($$select ask('after')$$, 'The API key is wrong or revoked.', 'disabling a person stops their keys');
select is((select status from gateledger.threads where task_id = 'last'), 'cancelled', 'and cancels their threads');
select throws_like($$select gateledger.create_key('x', '{request}', 'bo')$$, '"bo" is disabled%', 'and they get no more');

select * from finish();
