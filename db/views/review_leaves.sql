create or replace view gateledger_private.review_leaves (kind, row_id, fields_1, fields_2, fields_3) as
select 'review'::text, id, jsonb_build_object(
  'request_id', request_id, 'action', action, 'message', message, 'reviewer', reviewer, 'decision_id', decision_id,
  'token_epoch', token_epoch, 'token_expires_at', gateledger_app.leaf_time(token_expires_at),
  'created_at', gateledger_app.leaf_time(created_at)
), jsonb_build_object('approvers', approvers, 'standing_until', gateledger_app.leaf_time(standing_until)), null::jsonb
from gateledger_private.reviews;

comment on view gateledger_private.review_leaves is
  'What is sealed of reviews. See sealable_rows.';
