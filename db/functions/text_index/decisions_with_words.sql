create or replace function gateledger_private.decisions_with_words(
  one text[], two text[] default null, three text[] default null
)
returns bigint[]
language plpgsql stable
-- A scan, or a bitmap that outgrew its memory, would split entries into words again.
set enable_seqscan = off
set work_mem = '64MB'
set plan_cache_mode = force_custom_plan
-- Any other value lets the index leave out matches.
set gin_fuzzy_search_limit = 0
as $$
begin
  return array(
    select d.id from gateledger_private.gate_decisions d
    where gateledger_private.index_words(d.payload) collate "C" && one
      and (two is null or gateledger_private.index_words(d.payload) collate "C" && two)
      and (three is null or gateledger_private.index_words(d.payload) collate "C" && three)
  );
end
$$;

comment on function gateledger_private.decisions_with_words is
  'The decisions whose entry holds a word from each list given.';
