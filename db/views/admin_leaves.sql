create or replace view gateledger_private.admin_leaves (kind, row_id, fields_1, fields_2, fields_3) as
select 'admin_event'::text, id, null::jsonb, jsonb_build_object(
  'action', action, 'subject', subject, 'details', details, 'login', login, 'person', person,
  'self_declared_os_user', self_declared_os_user, 'created_at', gateledger_app.leaf_time(created_at)
), null::jsonb
from gateledger_private.admin_events;

comment on view gateledger_private.admin_leaves is 'What is sealed of administration. See sealable_rows.';
