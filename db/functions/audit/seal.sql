-- Sealing the rows that wait, and checkpoints.

create or replace function gateledger_private.seal_pending()
returns integer
language plpgsql volatile
set search_path = pg_catalog, pg_temp
-- Compiling the queries of each batch does not pay: tallying 10,000 leaves took 58 ms with it, and 37 ms without.
set jit = off
as $$
declare
  v_deadline timestamptz := clock_timestamp() + interval '1 second';
  v_head gateledger_private.seal_head;
  v_next record;
  v_taken bigint[] := array[]::bigint[];
  v_sealed integer := 0;
begin
  -- Looking first keeps an idle database from writing: even a row lock goes to the WAL.
  if (select min(q.id) from gateledger_private.seal_queue q) is null then
    return 0;
  end if;

  select * into v_head from gateledger_private.seal_head for update skip locked;
  if not found then
    return 0;
  end if;

  for v_next in
    select q.id, q.kind, q.row_id, gateledger_private.leaf_hash(coalesce(
      (
        select gateledger_app.leaf_of(r, null)
        from gateledger_private.sealable_rows r
        where r.kind = q.kind and r.row_id = q.row_id
      ),
      gateledger_app.leaf(q.kind, q.row_id, null, null)
    )) as leaf_hash
    from (select * from gateledger_private.seal_queue order by id limit 10000) q
  loop
    v_taken := v_taken || v_next.id;
    -- A row is queued twice when its data is loaded with the triggers on. It keeps its first seal.
    insert into gateledger_private.seals (leaf_index, row_id, kind, leaf_hash)
    values (v_head.size, v_next.row_id, v_next.kind, v_next.leaf_hash)
    on conflict on constraint seals_once do nothing;
    if found then
      v_head.peaks := gateledger_private.tree_append(v_head.peaks, v_head.size, v_next.leaf_hash);
      v_head.size := v_head.size + 1;
      v_sealed := v_sealed + 1;
    end if;
    -- Rows can be large, so their count alone would not bound the time.
    exit when clock_timestamp() > v_deadline;
  end loop;

  -- By name, not by range: a lower id may have committed since the loop began.
  delete from gateledger_private.seal_queue q where q.id = any (v_taken);
  update gateledger_private.seal_head set size = v_head.size, peaks = v_head.peaks where only_row;
  return v_sealed;
end
$$;

comment on function gateledger_private.seal_pending is
  'Seals the oldest queued rows, up to 10,000 or for about a second, and returns how many. It returns 0 at once while
  another sealer is at work.';

create or replace function gateledger_app.sealing_backlog()
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
-- A plan made while the queue is empty sorts all of it, and is kept: 125 ms against 0.2 ms once 200,000 rows wait.
set enable_sort = off
as $$
begin
  return (
    select jsonb_build_object(
      'waiting', case
        when count(*) < 1000 then count(*)
        else (select q.id from gateledger_private.seal_queue q order by q.id desc limit 1) - max(head.id) + 1000
      end,
      'oldest_seconds', greatest(round(extract(epoch from statement_timestamp() - min(head.queued_at)), 1), 0)
    )
    from (select q.id, q.queued_at from gateledger_private.seal_queue q order by q.id limit 1000) head
  );
end
$$;

comment on function gateledger_app.sealing_backlog is
  'How many rows wait for their seal, and for how long the oldest has. Past the first 1,000 it goes by their ids, so
  writes that were rolled back count too.';

create or replace function gateledger.checkpoint()
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_last bigint;
begin
  if current_setting('transaction_read_only')::boolean then
    perform gateledger_private.fail('read_only', 'A checkpoint seals rows, and this database is read-only.',
      'Take it on the primary.');
  end if;

  -- If a crash lost these seals, the rows could be sealed again in another order, and the checkpoint would cry wolf.
  perform gateledger_private.commit_durably();

  perform from gateledger_private.seal_head for update;
  if not found then
    perform gateledger_private.fail('not_found', 'The head of the sealed log has been removed.',
      'Run "gateledger verify", and restore from a backup.');
  end if;

  -- Up to what is queued now, so that busy writers cannot keep this from ending.
  v_last := (select max(q.id) from gateledger_private.seal_queue q);
  while (select min(q.id) from gateledger_private.seal_queue q) <= v_last loop
    perform gateledger_private.seal_pending();
  end loop;

  return (
    select jsonb_build_object('size', h.size, 'root', gateledger_private.tree_root(h.peaks))
    from gateledger_private.seal_head h
  );
end
$$;

comment on function gateledger.checkpoint is
  'Seals every committed row and returns {"size", "root"}. Commit, then keep it where the database''s owner cannot
  write.

  returns: size, the number of sealed rows, and root, their Merkle tree hash in hex.';
