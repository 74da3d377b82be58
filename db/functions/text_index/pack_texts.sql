create or replace function gateledger_private.pack_texts(newest bigint)
returns void
language plpgsql volatile
-- The plan is kept, and must still suit when an import has grown these tables from nothing: hash, then probe.
set enable_seqscan = off
set enable_bitmapscan = off
set enable_sort = off
set jit = off
as $$
declare
  -- Nothing can clear away the rows that an open transaction has deleted, so a long one starts after its last.
  v_after bigint := coalesce(nullif(current_setting('gateledger.packed', true), ''), '0')::bigint;
begin
  -- Rows that another writer is packing are passed over, never waited for.
  with taken as (
    delete from gateledger_private.unpacked_decisions u
    where u.id = any (array(
      select s.id from gateledger_private.unpacked_decisions s
      where s.id > v_after and s.id <= newest for update skip locked
    ))
    returning u.id, (select gateledger_private.fold(d.payload::text) from gateledger_private.gate_decisions d
      where d.id = u.id) as folded
  ), packed as (
    insert into gateledger_private.text_packs (pack, ids, texts)
    select t.id / 16, array_agg(t.id), array_agg(t.folded) from taken t group by t.id / 16
  ), words as materialized (
    select distinct unnest(gateledger_private.split_words(t.folded collate "C")) as word from taken t
  )
  -- A word that only an open transaction has added is added again, since that one may yet roll back.
  insert into gateledger_private.vocabulary (word)
  select w.word from words w
  where octet_length(w.word) between 1 and 1000
    and not exists (select from gateledger_private.vocabulary v where v.word = w.word offset 0);

  perform set_config('gateledger.packed', newest::text, true);
end
$$;

comment on function gateledger_private.pack_texts is
  'Moves unpacked decisions into text_packs, and their new words into the vocabulary.';
