create or replace function gateledger_private.index_decisions(ids bigint[], size integer)
returns bigint[]
language plpgsql volatile
-- A queue is mostly empty pages, which only its index skips.
set enable_seqscan = off
set jit = off
as $$
declare
  v_max_words integer := gateledger_private.batch_distinct_words() * size;
  v_ids bigint[] := array(
    select q.id
    from (
      select q.id, sum(q.bytes) over (order by q.id) - q.bytes as bytes_before
      from gateledger_private.index_queue q where q.id = any (ids)
    ) q
    where q.bytes_before < gateledger_private.batch_bytes() * size
  );
  v_entries gateledger_private.folded_entry[] := gateledger_private.folded_entries(v_ids);
  v_words gateledger_private.word_postings[] := gateledger_private.words_of(v_entries);
begin
  -- The cost follows the distinct words, and random text has twenty times those of prose.
  while cardinality(v_words) > v_max_words and cardinality(v_entries) > 1 loop
    v_entries := v_entries[: greatest(0.9 * cardinality(v_entries) * v_max_words / cardinality(v_words) - 0.5, 1)];
    v_words := gateledger_private.words_of(v_entries);
  end loop;
  v_ids := array(select e.id from unnest(v_entries) e);

  -- This goes first: under a snapshot older than the last batch, it is what fails to serialize.
  with taken as (
    delete from gateledger_private.index_queue q where q.id = any (v_ids) returning q.gate, q.bytes
  )
  insert into gateledger_private.indexed_totals as t (gate, entries, bytes)
  select taken.gate, count(*), sum(taken.bytes) from taken group by taken.gate
  on conflict (gate) do update set entries = t.entries + excluded.entries, bytes = t.bytes + excluded.bytes;

  perform gateledger_private.pack_texts(v_entries);
  perform gateledger_private.store_words(v_words);
  perform gateledger_private.merge_tallies(array(
    select distinct d.surface from gateledger_private.gate_decisions d where d.id = any (v_ids)
  ));
  perform gin_clean_pending_list('gateledger_private.vocabulary_trigrams');
  perform gin_clean_pending_list('gateledger_private.vocabulary_trigrams_reviews');
  perform gin_clean_pending_list('gateledger_private.gate_decisions_artifact_trigrams');
  return v_ids;
end
$$;

comment on function gateledger_private.index_decisions is
  'Indexes the oldest of some queued decisions, as many as fit "size" batches, and returns their ids. The
  caller holds index_lock.';
