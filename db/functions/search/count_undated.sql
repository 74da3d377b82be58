create or replace function gateledger_private.count_undated(filter gateledger_private.decision_filter)
returns bigint
language plpgsql stable
set jit = off
set gin_fuzzy_search_limit = 0
as $$
declare
  v_filter gateledger_private.decision_filter := filter;
  v_count bigint;
begin
  -- Most ledgers have none, and are spared a second search. A review always has a date.
  if not exists (select from gateledger_private.gate_decisions d where d.gate <> 'tool_call' and d.decided_at is null)
  then
    return 0;
  end if;

  v_filter.from_date := null;
  v_filter.to_date := null;
  execute 'select count(*) from gateledger_private.gate_decisions d where d.decided_at is null and '
    || gateledger_private.filter_condition(v_filter)
  into v_count using v_filter;
  return v_count;
end
$$;

comment on function gateledger_private.count_undated is
  'How many decisions have no date, and match every other filter.';
