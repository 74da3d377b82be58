create or replace function gateledger_private.open_threads(how_many bigint)
returns setof gateledger_private.review_threads
language plpgsql stable
-- In a long history the planner expects few open threads, and would read them all to sort them.
set enable_sort = off
set jit = off
as $$
declare
  v_now timestamptz := statement_timestamp();
  v_urgent timestamptz := v_now + interval '15 minutes';
  v_soon timestamptz := v_now + interval '4 hours';
  v_left bigint := how_many;
  v_given bigint;
begin
  -- The order depends on the time, so no one index has it. Each of its three stretches has one.
  return query
  select * from gateledger_private.review_threads t
  where t.state = 'pending_review' and t.expires_at > v_now and t.expires_at <= v_urgent
  order by t.expires_at, t.id limit v_left;
  get diagnostics v_given = row_count;
  v_left := v_left - v_given;

  return query
  select * from gateledger_private.review_threads t
  where t.state = 'pending_review' and t.expires_at > v_urgent and t.expires_at <= v_soon
  order by gateledger_private.risk_rank(t.risk_level), t.expires_at, t.id limit v_left;
  get diagnostics v_given = row_count;
  v_left := v_left - v_given;

  return query
  select * from gateledger_private.review_threads t
  where t.state in ('pending_review', 'changes_requested') and t.expires_at > v_now
    and (t.state = 'changes_requested' or t.expires_at > v_soon)
  order by t.state desc, gateledger_private.risk_rank(t.risk_level), t.expires_at, t.id limit v_left;
end
$$;

comment on function gateledger_private.open_threads is
  'The most urgent open threads, in order: those with 15 minutes left, by deadline; those with four hours left, by
  risk; the rest, by risk; and last those that wait for their agent.';
