create or replace function gateledger_private.decisions_with_word_like(
  gate text, pattern text, effort integer, out ids bigint[], out is_complete boolean
)
language plpgsql stable
-- Which index can help depends on the gate and the pattern.
set plan_cache_mode = force_custom_plan
-- Any other value lets the index leave out matches.
set gin_fuzzy_search_limit = 0
-- With a lower cost, two letters, which have no trigram, are sought by reading the whole trigram index.
set random_page_cost = 4
set work_mem = '24MB'
as $$
declare
  -- A word costs about as much as ten postings.
  v_max_words integer := effort / 10;
begin
  with matching as materialized (
    -- By its share of its own gate, or a large gate's words would take all the effort and leave a small one unread.
    select v as known, v.entries,
      v.entries::float8 / (select t.entries from gateledger_private.indexed_totals t where t.gate = v.gate) as share
    from gateledger_private.vocabulary v
    where v.word like pattern and gateledger_private.is_searched(v.gate, decisions_with_word_like.gate)
    order by share desc limit v_max_words + 1
  ), taken as materialized (
    select m.known
    from (
      select m.known, sum(m.entries) over (order by m.share desc rows unbounded preceding) as postings
      from matching m limit v_max_words
    ) m
    where m.postings <= effort
  )
  select
    array(
      select distinct gateledger_private.posted_id(p) from taken t, gateledger_private.stored_postings(t.known) p
    ),
    (select count(*) from taken) = (select count(*) from matching)
  into ids, is_complete;
end
$$;

comment on function gateledger_private.decisions_with_word_like is
  'The indexed decisions that hold a word matching a LIKE pattern. It reads at most "effort" postings, those of the
  commonest words first, and says whether they were all.';
