create or replace function gateledger_private.live_approvals(unspent boolean)
returns table (thread_id text, until timestamptz)
language plpgsql stable
as $$
declare
  v_epochs text[] := gateledger_private.live_epochs();
begin
  if unspent then
    return query
    select t.id, t.approval_expires_at
    from gateledger_private.review_threads t
    join gateledger_private.reviews v on v.request_id = t.request_id and v.action = 'approve'
    where t.approval = 'unspent' and t.approval_expires_at > statement_timestamp()
      and v.token_epoch = any (v_epochs) and not gateledger_private.is_revoked(t.principal);
  else
    return query
    select s.thread_id, s.standing_until from gateledger_private.standing_approvals s
    where not gateledger_private.is_revoked(s.principal);
  end if;
end
$$;

comment on function gateledger_private.live_approvals is
  'The approvals that can still be spent, or else the standing ones that still hold.';
