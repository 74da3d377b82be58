-- The decisions that a filter matches.

create or replace function gateledger_private.find_decisions(
  filter gateledger_private.decision_filter, page_size integer, skip bigint, out ids bigint[], out total bigint
)
language plpgsql stable
-- Compiling, or starting workers, takes longer than these searches save by it. They are estimated at 2,300 for 6,000
-- entries, and would be compiled from 100,000.
set jit = off
set max_parallel_workers_per_gather = 0
-- The rows that text matched were read a moment ago, so fetching them by id waits for no disk.
set random_page_cost = 1
-- Any other value lets the index leave out matches.
set gin_fuzzy_search_limit = 0
as $$
declare
  v_condition text := gateledger_private.filter_condition(filter);
  v_searches_text boolean := num_nonnulls(filter.query, filter.words, filter.entry, filter.artifact_query) > 0;
  -- The tallies have the gate, surface and verdict, so the same condition fits them.
  v_tallied boolean := jsonb_strip_nulls(to_jsonb(filter)) - array['gate', 'surface', 'decision'] = '{}';
  v_sees_few boolean := false;
begin
  perform gateledger_private.require_index();
  -- Read in the ledger's order, a few verdicts would be sought among all that are hidden.
  if filter.gate is not distinct from 'tool_call' and gateledger_private.verdict_audiences() is not null then
    select coalesce(sum(t.decisions), 0) < 2000 into v_sees_few
    from gateledger_private.seen_tallies t where t.gate = 'tool_call';
  end if;

  -- Text is matched once for the page and the total. Other pages come straight off an index, in order.
  execute format($sql$
    with matches as %s (select d.id, d.decided_at from gateledger_private.gate_decisions d where %s)
    select array(select id from matches order by decided_at desc nulls last, id desc limit $2 offset $3), (%s)
  $sql$,
    case when v_searches_text or v_sees_few then 'materialized' else 'not materialized' end,
    v_condition,
    case when v_tallied
      then 'select coalesce(sum(d.decisions), 0) from gateledger_private.decision_tallies d where ' || v_condition
      else 'select count(*) from matches'
    end
  )
  into ids, total
  using filter, page_size, skip;
end
$$;

comment on function gateledger_private.find_decisions is
  'One page of matching ids in the ledger''s order, and how many match in all. A null page size gives them all.';

create or replace function gateledger_private.count_decisions(filters jsonb)
returns bigint
language sql stable
return (gateledger_private.find_decisions(gateledger_private.parse_filters(filters), 0, 0)).total;

comment on function gateledger_private.count_decisions is 'How many decisions match some filters.';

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

create or replace function gateledger_private.decision_count(count bigint)
returns text
language sql immutable parallel safe
return count::text || case count when 1 then ' decision' else ' decisions' end;

comment on function gateledger_private.decision_count is 'A number of decisions, for a sentence.';
