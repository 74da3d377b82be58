-- What a thread now keeps of its proposal and its approval.
update gateledger_private.review_threads t
set call_digest = gateledger_private.call_digest(r.tool_name, r.payload),
  risk_level = r.risk_level,
  judged_under = coalesce(r.policy_version, 0),
  approval_expires_at = v.token_expires_at,
  approval = case
    when u.id is not null then 'spent'
    when v.token_expires_at > pg_catalog.now() then 'unspent'
    when v.id is not null then 'lapsed'
  end
from gateledger_private.approval_requests r
left join gateledger_private.reviews v on v.request_id = r.id and v.action = 'approve'
left join gateledger_private.token_uses u on u.review_id = v.id and u.refusal is null
where r.id = t.request_id;
