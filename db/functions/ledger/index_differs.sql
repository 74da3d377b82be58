create or replace function gateledger_private.index_differs()
returns boolean
language plpgsql stable
as $$
declare
  -- Postings are compared by the sums of their hashes, in constant memory. No edit can be made to suit a fresh seed.
  v_seed bigint := (extract(epoch from clock_timestamp()) * 1000000)::bigint;
  v_due numeric := 0;
  v_batch bigint[];
begin
  -- Each decision is either queued or copied, once and truly.
  if exists (
    select from gateledger_private.text_packs p, lateral (select unnest(p.ids), unnest(p.texts)) c (id, folded)
    where p.pack <> c.id / 16 or (c.folded = (
      select gateledger_private.fold(d.payload::text) from gateledger_private.gate_decisions d where d.id = c.id
    )) is not true
  ) or exists (
    select from (
      select d.id, d.gate, 1 from gateledger_private.gate_decisions d
      union all
      select q.id, q.gate, -1 from gateledger_private.index_queue q
      union all
      select unnest(p.ids), null, -1 from gateledger_private.text_packs p
    ) places (id, gate, n)
    group by id having sum(n) <> 0 or min(gate) <> max(gate)
  ) or exists (
    select from (
      select d.gate, 1, octet_length(d.payload::text) from gateledger_private.gate_decisions d
      union all
      select q.gate, -1, -q.bytes from gateledger_private.index_queue q
      union all
      select t.gate, -t.entries, -t.bytes from gateledger_private.indexed_totals t
    ) totals (gate, entries, bytes)
    group by gate having sum(entries) <> 0 or sum(bytes) <> 0
  ) then
    return true;
  end if;

  for v_batch in
    select array_agg(id)
    from (
      select unnest(p.ids) as id, sum(pg_column_size(p.texts) + 2000) over (order by p.pack, p.ids) / 300000 as batch
      from gateledger_private.text_packs p
    ) packed
    group by batch
  loop
    v_due := v_due + (
      select coalesce(sum(hashint8extended(p.posting, p.word_hash)), 0)
      from (
        select unnest(w.postings) as posting, hashtextextended(w.gate || ' ' || w.word, v_seed) as word_hash
        from unnest(gateledger_private.words_of(gateledger_private.folded_entries(v_batch))) w
      ) p
    );
  end loop;

  return (
    select coalesce(sum(stored.hashes), 0) <> v_due or count(*) filter (where stored.entries <> v.entries) > 0
    from gateledger_private.vocabulary v, hashtextextended(v.gate || ' ' || v.word, v_seed) word_hash, lateral (
      select sum(hashint8extended(p, word_hash)) as hashes, count(*) as entries
      from gateledger_private.stored_postings(v) p
    ) stored
  );
end
$$;

comment on function gateledger_private.index_differs is 'Whether the text index disagrees with the record.';
