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
  end if;

  perform gateledger_private.fail('append_only',
    format('gate_decisions is append-only: %s of decision %s is refused.', tg_op, old.id),
    format('Record a correction instead: a new decision with corrects_id => %s.', old.id));
  return null;
end
$$;

comment on function gateledger_private.guard_decision is
  'Keeps decisions append-only, but for clearing a session that is gone.';

create or replace trigger gate_decisions_append_only
before update or delete on gateledger_private.gate_decisions
for each row execute function gateledger_private.guard_decision();
alter table gateledger_private.gate_decisions enable always trigger gate_decisions_append_only;
