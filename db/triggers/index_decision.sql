create or replace function gateledger_private.index_decision()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  insert into gateledger_private.unpacked_decisions (id) values (new.id);
  insert into gateledger_private.decision_tallies (gate, surface, decision, decisions)
  values (new.gate, new.surface, new.decision, 1);

  if new.corrects_id is not null then
    insert into gateledger_private.decision_marks (gate, surface, decision_id, decision, kind, source_id)
    select d.gate, d.surface, d.id, d.decision, 'correction', new.id
    from gateledger_private.gate_decisions d where d.id = new.corrects_id;
  end if;

  -- Writers take turns to tidy up. It changes no result, so a turn can be missed.
  if new.id % 16 = 15 then
    begin
      perform gateledger_private.pack_texts(new.id);
      if new.id % 128 = 127 then
        perform gateledger_private.merge_tallies();
      end if;
    exception when serialization_failure then
      -- Above read committed: another writer has tidied the same rows since this one's snapshot.
      null;
    end;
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
