-- Made-up requests that wait for a person. Run twice on one day, it adds nothing.
select gateledger.request_decision(
  task_id, tool_name, subject, payload::jsonb,
  workflow_name => workflow_name, summary => summary, risk_level => risk_level,
  idempotency_key => format('demo-%s-%s', task_id, current_date)
)
from (values
  ('order-1042', 'issue_refund', 'Refund 500 on order 1042', 'Support', 'medium',
    '{"order": "1042", "amount": 500, "customer": {"note": "Arrived with a cracked screen."}}',
    'The photos show transport damage, and the customer does not want a replacement.'),
  ('order-1077', 'issue_refund', 'Refund 60 on order 1077', 'Support', 'high',
    '{"order": "1077", "amount": 60, "customer": {"note": "Says that the charge is fraud."}}',
    'The card holder does not recognise the order. It was delivered to a new address.'),
  ('release-88', 'deploy', 'Deploy the shop to production', 'Release', 'critical',
    '{"environment": "production", "service": "shop", "version": "2.14.0", "migrations": ["add_cart_currency"]}',
    'Staging has run this version for six hours without an error.'),
  ('cleanup-7', 'delete_branches', 'Delete 3 merged branches', 'Housekeeping', 'low',
    '{"repository": "shop", "branches": ["fix-rounding", "cart-tests", "old-checkout"]}',
    'All three were merged more than a month ago.')
) made_up (task_id, tool_name, subject, workflow_name, risk_level, payload, summary);
