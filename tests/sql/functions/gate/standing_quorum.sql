-- A standing approval holds only while its giver alone satisfies its thread.
\ir ../../begin.psql
select plan(5);

select enrol('finance', 'ann', 'bob'),
  gateledger.apply_policy('{"tools": {"issue_refund": {"standing_for": 600, "reviewers": "finance"}}}');
select ask('t', '{"amount": 1}'), answer('ann', 't', standing_for => 600);
create function pg_temp.repeat() returns text
language sql return gateledger.request_decision('u', 'issue_refund', 's', '{"amount": 1}', idempotency_key => 'k') ->> 'status';
select is(pg_temp.repeat() || ' ' || pg_temp.repeat(), 'allow allow', 'it allows the call, and its repeat');

select gateledger.remove_group_member('finance', 'ann'), gateledger.apply_policy('{"tools": {"issue_refund": {"standing_for": 600}}}');
select is(ask('v', '{"amount": 1}') ->> 'status', 'pending_review', 'it ends when she leaves the group, whatever policy asks later');
select is(pg_temp.repeat(), 'reject', 'and so does the repeat');
select is(gateledger_app.approvals_page(sign_in('bob'), '{}') -> 'approvals', '[]', 'it is not listed');

select ask('w', '{"amount": 2}'), answer('bob', 'w', standing_for => 600);
update gateledger_private.review_threads set requirements = '[{"reviewers": null, "approvals": 2}]' where task_id = 'w';
select is(ask('x', '{"amount": 2}') ->> 'status', 'pending_review', 'one person is no quorum of two');

select * from finish();
