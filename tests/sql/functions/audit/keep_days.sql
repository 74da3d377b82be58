\ir ../../begin.psql
select no_plan();

alter table gateledger_private.policy_versions disable trigger policy_versions_append_only;
create function pg_temp.apply(days integer, days_ago integer default 0) returns void
language plpgsql as $$
declare
  v_version integer := gateledger.apply_policy(jsonb_strip_nulls(jsonb_build_object('keep_days', days)) || '{"tools": {
    "issue_refund": {"default": "review", "standing_for": 600}, "look": {"default": "allow"},
    "pay": {"default": "allow", "rules": [{"type": "budget", "value": 9, "within": 8640000, "action": "reject"}]}}}');
begin
  update gateledger_private.policy_versions set applied_at = now() - days_ago * interval '24 hours' where version = v_version;
end
$$;

select pg_temp.apply(30, 20), pg_temp.apply(null, 19);
select is(gateledger_private.days_kept(), null, 'with no setting nothing is erased');
select pg_temp.apply(30, 6);
select is(gateledger_private.days_kept(), null, 'a new setting waits for seven days');
update gateledger_private.policy_versions set applied_at = now() - interval '169 hours' where version = 3;
select is(gateledger_private.days_kept(), 30, 'and then starts');
select pg_temp.apply(3);
select is(gateledger_private.days_kept(), 30, 'a shorter one waits, and the old one holds meanwhile');
select is(gateledger_app.keep_days_forecast() ->> 'starts_at', gateledger_private.utc(now() + interval '168 hours'), 'the forecast says until when');
select pg_temp.apply(30000000);
select is(gateledger_private.days_kept(), 30000000, 'a longer one holds at once');
select is(gateledger_private.erase_by_age(), 0, 'however long');
delete from gateledger_private.policy_versions where version > 3;
delete from gateledger_private.seal_queue where kind = 'policy_version' and row_id > 3;
select pg_temp.apply(30);
select is(gateledger_private.days_kept(), 30, 'applying the same again does not restart the wait');
select refuses('select pg_temp.apply(0)', 'invalid_policy', 'zero days is refused');

select tap.ask(task, jsonb_build_object('task', task)) from unnest('{open,token,standing,rejected,spent}'::text[]) task;
select tap.review('token', 'approve'), tap.answer('reviewer', 'standing', standing_for => 60), tap.spend_token('standing'),
  tap.review('rejected', 'reject', 'No'), tap.review('spent', 'approve'), tap.spend_token('spent'), tap.ask('budget', '{}', 'pay');
select count(tap.ask('many', '{}', 'look')) from generate_series(1, 1100);
select gateledger.log_event('many', 'note', 'Old');

-- Aged before they are sealed.
set local session_replication_role = replica;
alter table gateledger_private.approval_requests disable trigger approval_requests_append_only;
alter table gateledger_private.task_events disable trigger task_events_append_only;
update gateledger_private.approval_requests set created_at = created_at - interval '31 days';
update gateledger_private.task_events set created_at = created_at - interval '31 days';
alter table gateledger_private.approval_requests enable always trigger approval_requests_append_only;
alter table gateledger_private.task_events enable always trigger task_events_append_only;
reset session_replication_role;
select tap.ask('young', '{}', 'look'), gateledger.log_event('young', 'note', 'New');
select gateledger.checkpoint() as checkpoint \gset

select is(gateledger_app.keep_days_forecast() -> 'rows', '1115', 'the forecast counts what is old enough');
set local role gateledger_human;
select is(gateledger.run_maintenance() -> 'erased', '1002', 'a batch is bounded');
select is(gateledger.run_maintenance() -> 'erased', '106', 'and the next goes on');
reset role;
select set_eq('select task_id from gateledger_private.approval_requests where erasure_id is null', '{open,token,standing,budget,young}'::text[],
  'what is live or young is kept');
select results_eq('select event_summary from gateledger.events order by id', $$values ('[erased]'), ('New')$$, 'events go by their own age');

select gateledger.cancel_thread(tap.poll('open') ->> 'thread_id');
select is(gateledger.run_maintenance() -> 'erased', '0', 'a finished pass rests');
update gateledger_private.erasing_passes set rests_until = now();
select is(gateledger.run_maintenance() -> 'erased', '1', 'and the next comes back for what was live');
select is(found_after('select', :'checkpoint'), 'nothing', 'the checkpoint verifies');

select * from finish();
