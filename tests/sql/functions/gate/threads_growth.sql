-- Counted in rows, which unlike time is the same on every machine.
\ir ../../begin.psql
select plan(3);
select gateledger.apply_policy('{"tools": {"issue_refund": {"standing_for": 60, "reviewers": "finance"}}}'), enrol('finance', 'ann');
select count(ask('t', '{"amount": 1}')) from generate_series(1, 600);
select count(ask('other-' || n, jsonb_build_object('amount', n))) from generate_series(2, 400) n;
analyze gateledger_private.review_threads, gateledger_private.approval_requests;

create function tap.history_read(statement text) returns bigint
language sql return rows_read(statement, 'review_threads', 'approval_requests');

select cmp_ok(history_read($$select ask('t', '{"amount": 0}'), revise('t', 'r', 1), answer('ann', 't', standing_for => 60), spend_token('t')$$),
  '<', 150::bigint, 'a thread''s life does not read the other open threads');
select cmp_ok(history_read($$select gateledger.request_decision('t', 'issue_refund', 's', '{"amount": 1}', rejoin => true)$$),
  '<', 50::bigint, 'nor does a rejoin, or a standing approval');
select cmp_ok(history_read('select gateledger_private.lapse_approvals(), gateledger_private.close_revoked_threads(), gateledger_private.rejudge_threads()'),
  '<', 50::bigint, 'nor idle maintenance');

select * from finish();
