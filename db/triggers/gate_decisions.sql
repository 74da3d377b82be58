-- A decision is scrubbed as it comes in, queued for the index, and never changed.

create or replace function gateledger_private.guard_decision()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
declare
  v_cleared gateledger_private.gate_decisions := old;
begin
  v_cleared.writing_session_id := null;

  -- *= compares bytes, so that even 1.0 cannot become 1.00 on the way.
  if tg_op = 'UPDATE'
    and old.writing_session_id is not null
    and new *= v_cleared
    and not exists (select from gateledger_private.sessions s where s.id = old.writing_session_id)
  then
    return new;
  elsif old.gate = 'tool_call' and old.erasure_id is null and new.erasure_id is not null
    and new *= jsonb_populate_record(old,
      gateledger_private.permitted_erasure('decision', old.payload, new.contents_digest, new.erasure_id))
  then
    return new;
  end if;

  perform gateledger_private.fail('append_only',
    format('gate_decisions is append-only: %s of decision %s is refused.', tg_op, old.id),
    format('Record a correction instead: a new decision with corrects_id => %s.', old.id));
  return null;
end
$$;

comment on function gateledger_private.guard_decision is
  'Keeps decisions append-only, but for clearing a session that is gone, and for erasing a verdict on a call.';

create or replace trigger gate_decisions_append_only
before update or delete on gateledger_private.gate_decisions
for each row execute function gateledger_private.guard_decision();
alter table gateledger_private.gate_decisions enable always trigger gate_decisions_append_only;

create or replace function gateledger_private.clear_session()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  update gateledger_private.gate_decisions d set writing_session_id = null
  where d.writing_session_id = old.id and not exists (select from gateledger_private.sessions s where s.id = old.id);
  return null;
end
$$;

comment on function gateledger_private.clear_session is
  'Takes a deleted session off its decisions. A foreign key would need the unique index that sessions does without.';

create or replace trigger sessions_clear after delete on gateledger_private.sessions
for each row execute function gateledger_private.clear_session();

create or replace trigger sessions_no_truncate before truncate on gateledger_private.sessions
for each statement execute function gateledger_private.refuse_change();

create or replace function gateledger_private.scrub_decision()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  new.payload := (gateledger_private.scrub(new.payload)).kept;
  return new;
end
$$;

comment on function gateledger_private.scrub_decision is 'Drops forged feedback even from the owner''s direct INSERT.';

create or replace trigger gate_decisions_scrub
before insert on gateledger_private.gate_decisions
for each row execute function gateledger_private.scrub_decision();
alter table gateledger_private.gate_decisions enable trigger gate_decisions_scrub;

create or replace function gateledger_private.index_decision()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
-- A queue is mostly dead rows, which an index scan skips. Importing 2,000 entries took 12% and 6% longer without these.
set enable_seqscan = off
set enable_bitmapscan = off
-- As in record_decision, it goes with the switches above.
set jit = off
as $$
begin
  insert into gateledger_private.index_queue (id, gate, principal, bytes)
  values (new.id, new.gate, new.principal, octet_length(new.payload::text));
  insert into gateledger_private.decision_tallies (gate, surface, decision, decisions, owner, requirements)
  values (new.gate, new.surface, new.decision, 1, new.owner, new.requirements);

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

create or replace trigger gate_decisions_no_truncate
before truncate on gateledger_private.gate_decisions
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.gate_decisions enable always trigger gate_decisions_no_truncate;

create or replace trigger gate_decisions_seal after insert on gateledger_private.gate_decisions
for each row execute function gateledger_private.queue_for_sealing('decision');
