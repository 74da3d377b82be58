-- Votes, standing approvals and withdrawals, as an auditor reads them.
\ir ../begin.psql
select plan(4);

select sign_in('ada'), sign_in('bo');
select gateledger.apply_policy('{"tools": {
  "deploy": {"default": "review", "approvals": 2}, "build": {"default": "review", "standing_for": 3600}}}');

create function tap.approve(person text, task_id text, standing_for integer default null) returns void
language plpgsql as $$
declare
  v_decision jsonb := tap.poll(task_id);
begin
  perform tap.sign_in(person);
  perform gateledger.review_thread(v_decision ->> 'thread_id', v_decision ->> 'revision_id', 'approve',
    standing_for => standing_for);
end
$$;

select ask('two', '{}', 'deploy') ->> 'thread_id' as thread \gset
select approve('ada', 'two');
select results_eq('select status, approved_by from gateledger.requests', $$values ('pending_review', null::text[])$$,
  'one vote approves nothing');

select approve('bo', 'two'), gateledger.withdraw_approval(:'thread');
select ask('first', '{}', 'build'), approve('ada', 'first', 60), ask('again', '{}', 'build');
select results_eq('select task_id, status, approved_by, by_standing_approval, approval, ran from gateledger.requests order by id', $$values
  ('two', 'approved', '{ada,bo}'::text[], false, 'withdrawn', false),
  ('first', 'approved', '{ada}', false, 'unspent', false),
  ('again', 'allow', '{ada}', true, null, null)
$$, 'every approver is named, also for a call that a standing approval allowed');
select results_eq($$select reviewer, action from gateledger.reviews where tool_name = 'deploy' order by id$$,
  $$values ('ada', 'vote'), ('bo', 'approve'), ('bo', 'withdraw')$$, 'reviews has each step');

select is((select policy_status from gateledger.requests where by_standing_approval), 'pending_review',
  'a call that a standing approval allowed is not put down to policy');

select * from finish();
