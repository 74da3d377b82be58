-- Made-up requests, and what became of a made-up rating. Run twice on one day, it adds nothing.
select gateledger.request_decision(
  task_id, tool_name, subject, payload::jsonb,
  workflow_name => workflow_name, summary => summary, risk_level => risk_level,
  idempotency_key => format('demo-%s-%s', n, current_date)
)
from (values
  (1, 'order-1042', 'issue_refund', 'Refund 1,800 on order 1042', 'Support', 'high',
    '{"order": "1042", "amount": 1800, "reason": "Arrived with a cracked screen."}',
    'The photos show transport damage, and the customer does not want a replacement.'),
  -- The first is allowed, and the second takes the order over its budget.
  (2, 'order-1077', 'issue_refund', 'Refund 90 on order 1077', 'Support', 'low',
    '{"order": "1077", "amount": 90, "reason": "A missing cable."}', 'The packing list confirms it.'),
  (3, 'order-1077', 'issue_refund', 'Refund another 80 on order 1077', 'Support', 'medium',
    '{"order": "1077", "amount": 80, "reason": "A late delivery."}', 'The customer has written again.'),
  (4, 'fix-rounding', 'Bash', 'git status', 'Coding', null, '{"command": "git status"}', null),
  (5, 'fix-rounding', 'Edit', 'Edit cart_total.py', 'Coding', 'medium',
    jsonb_build_object(
      'file_path', '/srv/shop/cart_total.py',
      'old_string', E'def total(lines):\n    amount = 0\n    for line in lines:\n'
        '        amount += round(line.price * line.quantity, 2)\n    return amount\n',
      'new_string', E'def total(lines):\n    amount = 0\n    for line in lines:\n'
        '        amount += line.price * line.quantity\n    return round(amount, 2)\n'
    )::text,
    'Rounding each line makes a large cart drift by a few cents.'),
  (6, 'fix-rounding', 'Bash', 'make test', 'Coding', 'low', '{"command": "make test"}', 'Run the tests after the edit.'),
  (7, 'release-88', 'deploy', 'Deploy the shop to production', 'Release', 'critical',
    '{"environment": "production", "service": "shop", "version": "2.14.0", "migrations": ["add_cart_currency"]}',
    'Staging has run this version for six hours without an error.')
) made_up (n, task_id, tool_name, subject, workflow_name, risk_level, payload, summary)
order by n;

select gateledger.record_decision('pr_merge', 'shop', idempotency_key => 'demo', entry => '{
  "pr": "https://git.example.com/acme/shop/pull/752", "title": "Cache product previews for a day",
  "decided_at": "2026-09-14", "decision": "hold",
  "reason": "It changes caching on the route that serves thumbnails, where a header once leaked unreleased products."}');
select gateledger.record_outcome('pr_merge', 'https://git.example.com/acme/shop/pull/708', 'reverted', '2026-08-14',
  idempotency_key => 'demo');
