create or replace function gateledger_private.closed_threads(how_many bigint)
returns setof gateledger_private.review_threads
language plpgsql stable
as $$
begin
  return query
  select (closed.thread).* from (
    (
      select t, t.changed_at from gateledger_private.review_threads t
      where t.state not in ('pending_review', 'changes_requested')
      order by t.changed_at desc, t.id limit how_many
    )
    union all
    -- Overdue, and not yet swept.
    (
      select t, t.expires_at from gateledger_private.review_threads t
      where t.state in ('pending_review', 'changes_requested') and t.expires_at <= statement_timestamp()
      order by t.expires_at desc, t.id limit how_many
    )
  ) closed (thread, closed_at)
  order by closed.closed_at desc, (closed.thread).id limit how_many;
end
$$;

comment on function gateledger_private.closed_threads is 'The threads that closed last, latest first.';
