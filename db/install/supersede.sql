create or replace procedure gateledger_private.supersede(name text)
language plpgsql
as $$
declare
  v_version text := current_setting('gateledger.installed_version');
begin
  -- An upgrade that spans several versions may meet a function that is already set aside, or not yet there.
  if to_regproc(format('gateledger.%I', name)) is null then
    return;
  end if;
  if to_regnamespace('gateledger_superseded') is null then
    create schema gateledger_superseded;
    comment on schema gateledger_superseded is
      'Earlier signatures of public functions that users'' views still call. Each forwards to today''s.';
  end if;
  execute format('alter function gateledger.%I set schema gateledger_superseded', name);
  execute format('comment on function gateledger_superseded.%I is %L', name, 'Forwards to ' || name);
  execute format('alter function gateledger_superseded.%I rename to %I', name, name || '_v' || v_version);
end
$$;

comment on procedure gateledger_private.supersede is
  'A migration calls this for a public function that gains an argument. It sets the old signature aside for
  forward.sql.';
