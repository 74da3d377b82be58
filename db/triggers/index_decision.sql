create or replace function gateledger_private.index_decision()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
-- A queue is mostly empty pages, which only its index skips.
set enable_seqscan = off
set enable_bitmapscan = off
set jit = off
as $$
begin
  insert into gateledger_private.index_queue (id, gate, principal, bytes)
  values (new.id, new.gate, new.principal, octet_length(new.payload::text));
  insert into gateledger_private.decision_tallies (gate, surface, decision, decisions)
  values (new.gate, new.surface, new.decision, 1);

  if new.corrects_id is not null then
    insert into gateledger_private.decision_marks (gate, surface, decision_id, decision, kind, source_id, original_id)
    select d.gate, d.surface, d.id, d.decision, 'correction', new.id, null::bigint
    from gateledger_private.gate_decisions d where d.id = new.corrects_id
    union all
    select new.gate, new.surface, new.id, new.decision, 'retraction', new.id, null where new.is_retraction
    union all
    select new.gate, new.surface, new.id, new.decision, 'replacement', new.id,
      gateledger_private.original_id(new.corrects_id)
    where new.is_retraction is null;
  end if;

  -- Indexing is maintenance's job. A caller does it only for a full batch of its own entries, never for another's.
  if (
    select count(*) = gateledger_private.batch_entries() or sum(q.bytes) >= gateledger_private.batch_bytes()
    from gateledger_private.own_backlog(
      new.principal, gateledger_private.indexed_through(), gateledger_private.batch_entries()) q
  ) then
    perform gateledger_private.index_own_backlog(new.principal);
  end if;
  return null;
end
$$;

comment on function gateledger_private.index_decision is
  'Makes a new decision findable and counted in the transaction that adds it, and marks the one that it corrects.';

create or replace trigger gate_decisions_index
after insert on gateledger_private.gate_decisions
for each row execute function gateledger_private.index_decision();
alter table gateledger_private.gate_decisions enable trigger gate_decisions_index;
