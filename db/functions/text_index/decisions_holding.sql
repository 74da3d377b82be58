create or replace function gateledger_private.decisions_holding(spellings text[], among bigint[])
returns bigint[]
language plpgsql stable
set plan_cache_mode = force_custom_plan
as $$
declare
  v_packs bigint[] := array(select distinct id / 16 from unnest(among) id order by 1);
begin
  return array(
    select entry.id
    from (
      select unnest(p.ids), unnest(p.texts) from gateledger_private.text_packs p where p.pack = any (v_packs)
      union all
      select q.id, (select gateledger_private.fold(d.payload::text) from gateledger_private.gate_decisions d
        where d.id = q.id)
      from gateledger_private.index_queue q where q.id = any (among)
      offset 0
    ) entry (id, folded)
    where entry.id = any (among) and (strpos(entry.folded, spellings[1]) > 0 or strpos(entry.folded, spellings[2]) > 0)
  );
end
$$;

comment on function gateledger_private.decisions_holding is
  'Which of some decisions hold either spelling, found by reading their entries.';
