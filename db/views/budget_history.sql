create or replace view gateledger_private.permitted_calls as
select r.id as request_id, r.principal, r.requested_by, r.tool_name, r.payload, r.withheld, r.marker,
  false as is_approved, r.created_at as permitted_at, null::timestamptz as given_back_at
from gateledger_private.approval_requests r
where r.status = 'allow'
union all
select r.id, r.principal, r.requested_by, r.tool_name, r.payload, r.withheld, r.marker,
  true, coalesce(u.created_at, v.created_at),
  case when u.id is null then
    least(v.token_expires_at, (
      select min(w.created_at) from gateledger_private.reviews w where w.request_id = r.id and w.action = 'withdraw'
    ))
  end
from gateledger_private.approval_requests r
join gateledger_private.reviews v on v.request_id = r.id and v.action = 'approve'
left join gateledger_private.token_uses u on u.review_id = v.id and u.refusal is null;

comment on view gateledger_private.permitted_calls is
  'Each call that was allowed or approved. An approval dates from when it was spent. One that is not spent is given
  back when it lapses or is withdrawn.';

create or replace view gateledger_private.budget_calls as
select b.id as budget_id, b.definition, c.*, ending.counts_until
from gateledger_private.budgets b
join gateledger_private.permitted_calls c on c.tool_name like gateledger_private.star_like(b.definition ->> 'tool')
cross join lateral (
  select coalesce(c.given_back_at, c.permitted_at + (b.definition -> 'within')::integer * interval '1 second')
) ending (counts_until)
where ending.counts_until > now();

comment on view gateledger_private.budget_calls is 'For each budget, the calls in the record that still count.';
