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
