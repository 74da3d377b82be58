-- Made-up requests, and what became of a made-up rating. Run twice on one day, it adds nothing.

-- The rest of this session's calls are made with the key of this name.
create function pg_temp.act_as(agent text, owner text default null) returns text
return set_config('gateledger.credential', case
  when exists (select from gateledger.keys where name = agent) then gateledger.rotate_key(agent)
  else gateledger.create_key(agent, '{record,request}', owner)
end, false);

create function pg_temp.ask(task_id text, tool_name text, subject text, risk_level text, payload jsonb, summary text)
returns jsonb
return gateledger.request_decision(task_id, tool_name, subject, payload,
  summary => summary, risk_level => risk_level, idempotency_key => format('%s on %s', subject, current_date));

select pg_temp.act_as('support-bot');
select pg_temp.ask('order-1042', 'issue_refund', 'Refund 1,800 on order 1042', 'high',
  '{"order": "1042", "amount": 1800, "reason": "Arrived with a cracked screen."}',
  'The photos show transport damage, and the customer does not want a replacement.');
-- The first is allowed, and the second takes the order over its budget.
select pg_temp.ask('order-1077', 'issue_refund', 'Refund 90 on order 1077', 'low',
  '{"order": "1077", "amount": 90, "reason": "A missing cable."}', 'The packing list confirms it.');
select pg_temp.ask('order-1077', 'issue_refund', 'Refund another 80 on order 1077', 'medium',
  '{"order": "1077", "amount": 80, "reason": "A late delivery."}', 'The customer has written again.');

select pg_temp.act_as('release-bot');
select pg_temp.ask('release-88', 'deploy', 'Deploy the shop to production', 'critical',
  '{"environment": "production", "service": "shop", "version": "2.14.0", "migrations": ["add_cart_currency"]}',
  'Staging has run this version for six hours without an error.');

select pg_temp.act_as('pr-gate');
select gateledger.record_decision('pr_merge', 'shop', idempotency_key => 'demo', entry => '{
  "pr": "https://git.example.com/acme/shop/pull/752", "title": "Cache product previews for a day",
  "decided_at": "2026-09-14", "decision": "hold",
  "reason": "It changes caching on the route that serves thumbnails, where a header once leaked unreleased products."}');
select gateledger.record_outcome('pr_merge', 'https://git.example.com/acme/shop/pull/708', 'reverted', '2026-08-14',
  idempotency_key => 'demo');
