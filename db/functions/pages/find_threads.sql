create or replace function gateledger_private.find_threads(
  filter gateledger_private.inbox_filter, person gateledger_private.people, wanted bigint,
  out thread_ids text[], out gave_up_after bigint
)
language plpgsql stable
as $$
declare
  v_furthest bigint := greatest(wanted, 10000);
  v_reach bigint := wanted;
begin
  -- Filters and grouping thin the list out, so it is read further and further, and only as far as is needed.
  loop
    thread_ids := gateledger_private.matching_threads(filter, person, v_reach);
    exit when cardinality(thread_ids) >= wanted;
    exit when (select count(*) from gateledger_private.listed_threads(filter.closed, v_reach + 1)) <= v_reach;
    if v_reach = v_furthest then
      gave_up_after := v_reach;
      exit;
    end if;
    v_reach := least(v_reach * 5, v_furthest);
  end loop;
end
$$;

comment on function gateledger_private.find_threads is
  'The ids of the first rows of the inbox: at least as many as are wanted, unless there are no more, or the first
  10,000 threads hold no more.';
