create or replace function gateledger_private.seal_findings(checkpoint jsonb)
returns table (problem text, kind text, id bigint, message text)
language plpgsql stable
as $$
declare
  v_wanted bigint[] :=
    array(select distinct c.size from gateledger_private.parse_checkpoints(checkpoint) c where c.size > 0 order by 1);
  -- The root of the rows as they are now, at each size in v_wanted.
  v_roots text[] := array[]::text[];
  v_size bigint := 0;
  v_next_index bigint := 0;
  v_peaks bytea[] := array[]::bytea[];
  v_rows_match boolean := true;
  v_seal record;
  v_hash bytea;
begin
  for v_seal in select * from gateledger.sealed_log l order by l.leaf_index loop
    if v_seal.leaf_index <> v_next_index then
      return query select 'seals_removed', null, null::bigint,
        format('The seals at leaves %s to %s have been removed.', v_next_index, v_seal.leaf_index - 1);
    end if;
    v_next_index := v_seal.leaf_index + 1;

    v_hash := gateledger_private.leaf_hash(v_seal.leaf);
    if v_seal.leaf = gateledger_app.leaf(v_seal.kind, v_seal.id, null, null) then
      return query select 'removed', v_seal.kind, v_seal.id, format('%s %s has been removed.', v_seal.kind, v_seal.id);
    elsif v_hash <> v_seal.leaf_hash then
      return query select 'changed', v_seal.kind, v_seal.id,
      format('%s %s no longer matches its seal.', v_seal.kind, v_seal.id);
    end if;
    v_rows_match := v_rows_match and v_hash = v_seal.leaf_hash;

    v_peaks := gateledger_private.tree_append(v_peaks, v_size, v_hash);
    v_size := v_size + 1;
    if v_size = v_wanted[cardinality(v_roots) + 1] then
      v_roots := v_roots || gateledger_private.tree_root(v_peaks);
    end if;
  end loop;

  -- A changed row changes the root too, and has been named already.
  return query
  select 'head_differs', null, null::bigint, format('The %s seals do not add up to the tree that sealing left.', v_size)
  where not exists (
    select from gateledger_private.seal_head h where h.size = v_size and (h.peaks = v_peaks or not v_rows_match)
  );

  return query
  select 'checkpoint_differs', null, null::bigint, case
    when c.size > v_size then format('The checkpoint covers %s rows, and the log has only %s.', c.size, v_size)
    else format('The first %s rows no longer have the checkpoint''s root.', c.size)
  end
  from (select distinct * from gateledger_private.parse_checkpoints(checkpoint)) c
  left join unnest(0::bigint || v_wanted, gateledger_private.tree_root('{}') || v_roots) now (size, root)
    on now.size = c.size
  where now.root is distinct from c.root
  order by c.size;
end
$$;

comment on function gateledger_private.seal_findings is
  'Hashes every sealed row again, in one pass, and compares it with its seal, the head and the checkpoints.';
