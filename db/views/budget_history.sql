create or replace view gateledger_private.permitted_calls as
select r.id as request_id, r.principal, r.requested_by, r.tool_name, r.payload, r.marker,
  r.created_at as permitted_at, null::timestamptz as given_back_at
from gateledger_private.approval_requests r
where r.status = 'allow'
union all
select r.id, r.principal, r.requested_by, r.tool_name, r.payload, r.marker, v.created_at,
  case when not exists (select from gateledger_private.token_uses u where u.review_id = v.id and u.refusal is null) then
    least(v.token_expires_at, (
      select min(w.created_at) from gateledger_private.reviews w where w.request_id = r.id and w.action = 'withdraw'
    ))
  end
from gateledger_private.approval_requests r
join gateledger_private.reviews v on v.request_id = r.id and v.action = 'approve';

comment on view gateledger_private.permitted_calls is
  'Each call that was allowed or approved. An approval that is not spent is given back when it lapses or is withdrawn.';
