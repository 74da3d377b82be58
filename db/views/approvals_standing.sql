create or replace view gateledger_private.standing_approvals as
select t.id as thread_id, t.principal, t.call_digest, t.standing_until, r.id as request_id, r.requirements,
  v.id as review_id, v.reviewer, v.created_at as approved_at,
  coalesce(v.standing_scope, 'call') as scope, v.standing_likes as likes
from gateledger_private.review_threads t
join gateledger_private.approval_requests r on r.id = t.request_id
join gateledger_private.reviews v on v.request_id = r.id and v.action = 'approve'
where t.standing_until > statement_timestamp()
  -- The thread only finds it. The permission is read from the sealed rows.
  and v.standing_until > statement_timestamp()
  and r.principal = t.principal
  and coalesce(r.call_digest, gateledger_private.call_digest(r.tool_name, r.payload)) = t.call_digest
  and v.token_epoch = any ((select gateledger_private.live_epochs())::text[])
  and not gateledger_private.has_changed_hands(t)
  and not exists (select from gateledger_private.reviews w where w.request_id = r.id and w.action = 'withdraw')
  and not exists (
    select from gateledger_private.review_threads later
    where later.call_digest = t.call_digest and later.state = 'rejected' and later.changed_at > v.created_at
      and later.principal = t.principal
  )
  and (v.standing_scope is null or v.standing_likes is not null and not exists (
    select from gateledger_private.like_verdicts granted
    where granted.thread_id = t.id and exists (
      select from gateledger_private.like_verdicts rejected
      where rejected.digest = granted.digest and not rejected.is_grant and rejected.decided_at > v.created_at offset 0
    )
  ))
  and gateledger_private.approvals_missing(r.id, t.requirements) = 0;

comment on view gateledger_private.standing_approvals is
  'The standing approvals that hold: in time, not voided or withdrawn, not since rejected, and by someone who counts.';
