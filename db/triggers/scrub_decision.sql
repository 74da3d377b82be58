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
