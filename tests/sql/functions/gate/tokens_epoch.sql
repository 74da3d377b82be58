\ir ../../begin.psql
select plan(3);

select ask('t', '{"amount": 300}'), review('t', 'approve');
select poll('t') ->> 'approval_token' as token \gset
select is(gateledger_private.new_approvals_epoch(), (gateledger_private.live_epochs())[2],
  'without a synchronous standby, an approval is bound to the timeline');
select (gateledger_private.live_epochs())[1] as lasting \gset

create or replace function gateledger_private.wal_timeline() returns integer language sql stable return 1000000;
select ok(:'lasting' = any (gateledger_private.live_epochs()), 'one that a synchronous standby has outlasts a promotion');
select as_service();
select is(gateledger.validate_approval('t', :'token') ->> 'reason', 'voided',
  'any other is void, since the standby may have missed its use');

select * from finish();
