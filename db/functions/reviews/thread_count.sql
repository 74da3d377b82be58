create or replace function gateledger_private.thread_count(closed boolean)
returns bigint
language plpgsql stable
as $$
declare
  v_open bigint := (
    select count(*) from gateledger_private.review_threads t
    where t.state in ('pending_review', 'changes_requested') and t.expires_at > statement_timestamp()
  );
begin
  if closed then
    return (select coalesce(sum(c.threads), 0) from gateledger_private.thread_counts c) - v_open;
  end if;
  return v_open;
end
$$;

comment on function gateledger_private.thread_count is 'How many threads are closed, or open.';
