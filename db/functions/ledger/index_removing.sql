create or replace function gateledger_private.unindex_decisions(ids bigint[])
returns void
language plpgsql volatile
as $$
declare
  v_indexed bigint[] := array(
    select unnest(ids) except select q.id from gateledger_private.index_queue q where q.id = any (ids));
  v_word gateledger_private.word_postings;
  v_left bigint[];
begin
  delete from gateledger_private.index_queue q where q.id = any (ids);

  update gateledger_private.indexed_totals t set entries = t.entries - gone.entries, bytes = t.bytes - gone.bytes
  from (
    select d.gate, count(*) as entries, sum(octet_length(d.payload::text)) as bytes
    from gateledger_private.gate_decisions d where d.id = any (v_indexed) group by d.gate
  ) gone
  where t.gate = gone.gate;

  with opened as (
    delete from gateledger_private.text_packs p where p.pack = any (array(select distinct unnest(v_indexed) / 16))
    returning p.ids, p.texts
  )
  insert into gateledger_private.text_packs (pack, ids, texts)
  select t.id / 16, array_agg(t.id), array_agg(t.folded)
  from (select unnest(o.ids), unnest(o.texts) from opened o) t (id, folded)
  where t.id not in (select unnest(v_indexed))
  group by t.id / 16;

  foreach v_word in array gateledger_private.words_of(gateledger_private.folded_entries(v_indexed)) loop
    with opened as (
      delete from gateledger_private.older_postings o
      where o.word = v_word.word and o.gate = v_word.gate and o.base <= (select max(p) from unnest(v_word.postings) p)
        and exists (select from unnest(o.offsets) step where o.base + step in (select unnest(v_word.postings)))
      returning o.base, o.offsets
    )
    select array(select o.base + unnest(o.offsets) from opened o except select unnest(v_word.postings) order by 1)
    into v_left;
    insert into gateledger_private.older_postings (word, gate, base, offsets)
    select v_word.word, v_word.gate, run.base, run.offsets from gateledger_private.posting_runs(v_left) run;

    update gateledger_private.vocabulary v
    set entries = v.entries - cardinality(v_word.postings),
      postings = array(select unnest(v.postings) except select unnest(v_word.postings) order by 1)
    where v.word = v_word.word and v.gate = v_word.gate;
    delete from gateledger_private.vocabulary v where v.word = v_word.word and v.gate = v_word.gate and v.entries = 0;
  end loop;
end
$$;

comment on function gateledger_private.unindex_decisions is
  'Takes decisions out of the text index and its queue, with each word that no other entry has. The caller holds
  index_lock.';
