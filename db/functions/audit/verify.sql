-- Checking the record against its seals, and the derived copies against the record.

create or replace function gateledger_private.parse_checkpoints(checkpoint jsonb)
returns table (size bigint, root text)
language plpgsql stable
as $$
declare
  v_given jsonb;
begin
  for v_given in
    select jsonb_array_elements(case
      when checkpoint -> 0 is null then jsonb_build_array(checkpoint)
      else '[]' || checkpoint
    end)
    where checkpoint is not null
  loop
    if (v_given ->> 'size' ~ '^[0-9]{1,18}$' and v_given ->> 'root' ~ '^[0-9a-fA-F]{64}$') is not true then
      perform gateledger_private.fail('invalid_argument',
        format('%s is not a checkpoint.', gateledger_private.quoted(v_given::text)),
        'A checkpoint has a whole number as "size", and 64 hex digits as "root".');
    end if;
    size := (v_given ->> 'size')::bigint;
    root := lower(v_given ->> 'root');
    return next;
  end loop;
end
$$;

comment on function gateledger_private.parse_checkpoints is 'One checkpoint, or an array of them, as checked rows.';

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
  v_stub_places bigint[] := array[]::bigint[];
  v_stub_digests bytea[] := array[]::bytea[];
  v_listed_until bigint;
begin
  for v_seal in
    select l.leaf_index, l.kind, l.id, l.leaf_hash, l.leaf from gateledger.sealed_log l order by l.leaf_index
  loop
    if v_seal.leaf_index <> v_next_index then
      return query select 'seals_removed', null, null::bigint,
        format('The seals at leaves %s to %s have been removed.', v_next_index, v_seal.leaf_index - 1);
    end if;
    v_next_index := v_seal.leaf_index + 1;

    v_hash := gateledger_private.leaf_hash(v_seal.leaf);
    if v_hash <> v_seal.leaf_hash and gateledger_private.is_stub(v_seal.leaf) then
      v_hash := v_seal.leaf_hash;
      v_stub_places := v_stub_places || v_seal.leaf_index;
      v_stub_digests := v_stub_digests || gateledger_private.line_digest(v_seal.leaf);
    elsif v_listed_until is null and starts_with(v_seal.leaf, '{"v": 3') then
      -- Only the upgrade's lists count, or a later one could hide any leaf.
      v_listed_until := case
        when v_seal.kind <> 'stub_list' or v_seal.leaf like '%"is_last": true}}' then v_seal.leaf_index
      end;
    end if;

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

  return query
  select 'changed', s.kind, s.row_id,
    format('%s %s is erased, and no such stub was sealed for it by the upgrade.', s.kind, s.row_id)
  from unnest(v_stub_places, v_stub_digests) stub (leaf_index, digest)
  join gateledger_private.seals s on s.leaf_index = stub.leaf_index
  left join (
    select decode(unnest(l.digests), 'hex') from gateledger_private.stub_lists l
    join gateledger_private.seals place on place.kind = 'stub_list' and place.row_id = l.id
    where place.leaf_index <= v_listed_until
  ) listed (digest) on listed.digest = stub.digest
  where listed.digest is null
  order by s.leaf_index;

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

create or replace function gateledger_private.unsealed_findings()
returns table (problem text, kind text, id bigint, message text)
language sql stable
begin atomic
  select 'unsealed', r.kind, r.row_id,
    format('%s %s is neither sealed nor queued: it was added around the triggers, or its seal was removed.',
      r.kind, r.row_id)
  from gateledger_private.sealable_rows r
  where not exists (select from gateledger_private.seals s where s.kind = r.kind and s.row_id = r.row_id)
    and not exists (select from gateledger_private.seal_queue q where q.kind = r.kind and q.row_id = r.row_id)
  union all
  select 'removed', q.kind, q.row_id, format('%s %s was removed before it was sealed.', q.kind, q.row_id)
  from gateledger_private.seal_queue q
  where (select r.row_id from gateledger_private.sealable_rows r where r.kind = q.kind and r.row_id = q.row_id) is null
  order by 2, 3;
end;

comment on function gateledger_private.unsealed_findings is
  'Rows that the log does not know, and queued rows that are gone.';

create or replace function gateledger_private.erasure_findings()
returns table (problem text, kind text, id bigint, message text)
language sql stable
begin atomic
  select 'contents_missing', unnamed.kind, unnamed.row_id,
    format('The contents of %s %s are gone, and no erasure names it.', unnamed.kind, unnamed.row_id)
  from (
    select r.kind, r.row_id, r.erasure_id from gateledger_private.sealable_rows r where r.erasure_id is not null
    except
    select named.kind, named.row_id, e.id
    from gateledger_private.admin_events e, gateledger_private.rows_named(e.details) named
    where e.action = 'contents.erased'
  ) unnamed
  order by 2, 3;
end;

comment on function gateledger_private.erasure_findings is 'Rows that were emptied without a record of it.';

create or replace function gateledger_private.search_findings()
returns table (problem text, kind text, id bigint, message text)
language plpgsql stable
as $$
begin
  return query
  with counts as (
    select d.gate, d.surface, d.decision, d.owner, d.requirements, 1 as n from gateledger_private.gate_decisions d
    union all
    select t.gate, t.surface, t.decision, t.owner, t.requirements, -t.decisions
    from gateledger_private.decision_tallies t
  ), marks as (
    select *, 1 as n from gateledger_private.due_marks
    union all
    select *, -1 from gateledger_private.decision_marks
  )
  select 'search_differs', null::text, null::bigint,
    format('%s not agree with the record, which is itself intact. Run: select gateledger.rebuild_search();', part)
  from (values
    ('The totals do', exists (
      select from counts c group by c.gate, c.surface, c.decision, c.owner, c.requirements having sum(c.n) <> 0
    )),
    ('Calibration''s list of notes and corrections does', exists (
      select from marks m
      group by m.gate, m.surface, m.decision_id, m.decision, m.kind, m.source_id, m.received_at, m.original_id
      having sum(m.n) <> 0
    )),
    ('The search index does', gateledger_private.index_differs())
  ) checks (part, differs)
  where differs;
end
$$;

comment on function gateledger_private.search_findings is
  'Where the tables that search and calibration read would hide or miscount a row of the record.';

create or replace function gateledger_private.policy_findings()
returns table (problem text, kind text, id bigint, message text)
language sql stable
as $$
  select 'policy_differs', 'policy_version', (select max(version)::bigint from gateledger_private.policy_versions),
    'The rules in force are not those of the sealed policy. Apply the policy again.'
  where array(select t::text from gateledger_private.policy_tools t order by 1)
    <> array(select c::text from gateledger_private.compile_sealed_policy() c order by 1);
$$;

comment on function gateledger_private.policy_findings is
  'Requests are judged by a compiled copy of the policy, which is not sealed. This compiles it again, and compares.';

create or replace function gateledger.verify(checkpoint jsonb default null)
returns table (problem text, kind text, id bigint, message text)
-- Stable, so that all steps read one snapshot while writers and the sealer go on.
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
-- For 36,000 rows, compiling took 4 seconds.
set jit = off
as $$
begin
  -- Whoever could edit a seal could also put terminal escapes in its kind.
  return query
  select f.problem, f.kind, f.id, gateledger_private.visible(f.message)
  from (
    select * from gateledger_private.seal_findings(checkpoint)
    union all
    select * from gateledger_private.unsealed_findings()
    union all
    select * from gateledger_private.erasure_findings()
  ) f;

  -- A row that differs would only be reported again.
  if not found then
    return query select * from gateledger_private.search_findings();
    return query select * from gateledger_private.policy_findings();
  end if;
end
$$;

comment on function gateledger.verify is
  'Recomputes the sealed log from the rows, and returns a row for each difference. No rows means that it is intact.

  checkpoint: A saved checkpoint, or an array of them. Without one, an edit that also rewrote the seals goes unseen.
  returns: A row for each difference: the problem, the kind and id of the row if one is to blame, and a message.';
