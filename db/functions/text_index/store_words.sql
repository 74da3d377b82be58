create or replace function gateledger_private.store_words(words gateledger_private.word_postings[])
returns void
language plpgsql volatile
-- The plan is kept, and must still suit when the vocabulary has grown from nothing: one probe for each word.
set enable_seqscan = off
set enable_bitmapscan = off
set enable_hashjoin = off
set enable_mergejoin = off
set work_mem = '24MB'
set jit = off
as $$
declare
  v_run constant integer := 64;
begin
  -- The caller holds the index's lock, so no row changes between being read and being written.
  with merged as materialized (
    select w.word, w.gate, v.place, coalesce(v.entries, 0) + cardinality(w.postings) as entries,
      v.postings || w.postings as postings
    from (select * from unnest(words) order by word) w
    left join lateral (
      select v.ctid as place, v.entries, v.postings from gateledger_private.vocabulary v
      where v.word = w.word and v.gate = w.gate offset 0
    ) v on true
  ), moved as (
    insert into gateledger_private.older_postings (word, gate, base, offsets)
    select m.word, m.gate, run.base, run.offsets
    from merged m, gateledger_private.posting_runs(m.postings) run
    where cardinality(m.postings) >= v_run
  ), known as (
    update gateledger_private.vocabulary v
    set entries = m.entries, postings = case when cardinality(m.postings) < v_run then m.postings else '{}' end
    from merged m where v.ctid = m.place
  )
  insert into gateledger_private.vocabulary (word, gate, entries, postings)
  select m.word, m.gate, m.entries, case when cardinality(m.postings) < v_run then m.postings else '{}' end
  from merged m where m.place is null;
end
$$;

comment on function gateledger_private.store_words is 'Adds the words of newly indexed entries to the vocabulary.';
