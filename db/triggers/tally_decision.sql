create or replace function gateledger_private.tally_decision()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  insert into gateledger_private.decision_tallies (gate, surface, decision, decisions) values (new.gate, new.surface, new.decision, 1);

  if new.corrects_id is not null then
    insert into gateledger_private.decision_marks (gate, surface, decision_id, decision, kind, source_id)
    select d.gate, d.surface, d.id, d.decision, 'correction', new.id
    from gateledger_private.gate_decisions d where d.id = new.corrects_id;
  end if;

  if new.id % 100 = 0 then
    perform gateledger_private.merge_tallies();
  end if;
  return null;
end
$$;

comment on function gateledger_private.tally_decision is 'Counts a new decision, and marks the one that it corrects.';

create or replace trigger gate_decisions_tally
after insert on gateledger_private.gate_decisions
for each row execute function gateledger_private.tally_decision();
alter table gateledger_private.gate_decisions enable trigger gate_decisions_tally;
