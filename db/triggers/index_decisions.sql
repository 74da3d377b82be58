create or replace function gateledger_private.index_decisions()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
-- The plan is kept, and must still suit when an import has grown the vocabulary from nothing: hash, then probe.
set enable_seqscan = off
set enable_sort = off
set enable_bitmapscan = off
set jit = off
as $$
begin
  with texts as (
    insert into gateledger_private.decision_texts (id, folded)
    select a.id, gateledger_private.fold(a.payload::text) from added a
    returning folded
  ), words as materialized (
    select distinct unnest(gateledger_private.split_words(t.folded)) as word from texts t
  )
  -- A word that only an open transaction has added is added again, since that one may yet roll back.
  insert into gateledger_private.vocabulary (word)
  select w.word from words w
  where octet_length(w.word) between 1 and 1000
    and not exists (select from gateledger_private.vocabulary v where v.word = w.word offset 0);
  return null;
end
$$;

comment on function gateledger_private.index_decisions is 'Makes new decisions findable by their text, in the transaction that adds them.';

create or replace trigger gate_decisions_index
after insert on gateledger_private.gate_decisions
referencing new table as added
for each statement execute function gateledger_private.index_decisions();
alter table gateledger_private.gate_decisions enable trigger gate_decisions_index;
