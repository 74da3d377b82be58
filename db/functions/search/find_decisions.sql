create or replace function gateledger_private.find_decisions(
  filter gateledger_private.decision_filter, page_size integer, skip bigint, out ids bigint[], out total bigint
)
language plpgsql stable
as $$
begin
  execute format($sql$
    with matches as (select d.id, d.decided_at from gateledger_private.gate_decisions d where %s)
    select
      array(select id from matches order by decided_at desc nulls last, id desc limit $2 offset $3),
      (select count(*) from matches)
  $sql$, gateledger_private.filter_condition(filter))
  into ids, total
  using filter, page_size, skip;
end
$$;

comment on function gateledger_private.find_decisions is
  'One page of matching ids in the ledger''s order, and how many match in all. A null page size gives them all.';
