create or replace function gateledger_private.identical_threads(thread gateledger_private.review_threads)
returns setof gateledger_private.review_threads
language plpgsql stable
as $$
begin
  return query
  select * from gateledger_private.review_threads t
  where (t.call_digest, t.principal, t.state) = (thread.call_digest, thread.principal, thread.state)
    and t.risk_level is not distinct from thread.risk_level
    and t.state in ('pending_review', 'changes_requested') and t.expires_at > statement_timestamp()
  order by t.expires_at limit 200;
end
$$;

comment on function gateledger_private.identical_threads is
  'The open threads in which this caller asks for this same call at this risk: the 200 that expire first.';
