create or replace function gateledger_private.is_own(caller_id text, principal text, asked_at timestamptz)
returns boolean
language plpgsql stable
as $$
begin
  if principal = caller_id collate "C" then
    return true;
  end if;
  -- Before schema version 3, a request did not say which of its login's roles had asked.
  return starts_with(caller_id, 'role:') and principal = 'login:' || session_user collate "C"
    and asked_at < (select min(v.installed_at) from gateledger_private.schema_versions v where v.version >= 3);
end
$$;

comment on function gateledger_private.is_own is 'Whether a caller may see and finish what a principal asked then.';
