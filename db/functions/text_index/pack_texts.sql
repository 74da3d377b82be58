create or replace function gateledger_private.pack_texts(entries gateledger_private.folded_entry[])
returns void
language plpgsql volatile
-- The plan is kept, and must still suit when the table has grown from nothing.
set enable_seqscan = off
set work_mem = '24MB'
set jit = off
as $$
declare
  v_packs bigint[] := array(select distinct e.id / 16 from unnest(entries) e);
begin
  -- Entries that arrive one by one still end up together. A large pack is not worth writing again.
  with reopened as (
    delete from gateledger_private.text_packs p
    where p.pack = any (v_packs) and pg_column_size(p.texts) < 100000
    returning p.ids, p.texts
  )
  insert into gateledger_private.text_packs (pack, ids, texts)
  select t.id / 16, array_agg(t.id), array_agg(t.folded)
  from (
    select unnest(r.ids), unnest(r.texts) from reopened r
    union all
    select e.id, e.folded from unnest(entries) e
  ) t (id, folded)
  group by t.id / 16;
end
$$;

comment on function gateledger_private.pack_texts is 'Adds entries to text_packs.';
