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
