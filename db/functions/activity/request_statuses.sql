create or replace function gateledger_private.request_statuses()
returns text[]
language sql immutable parallel safe
return array[
  'allow', 'reject', 'pending_review', 'changes_requested', 'revised', 'approved', 'rejected', 'expired', 'cancelled'
];

comment on function gateledger_private.request_statuses is 'The values of status in the view requests.';
