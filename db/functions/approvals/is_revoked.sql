create or replace function gateledger_private.is_revoked(principal text)
returns boolean
language plpgsql stable
as $$
begin
  if not starts_with(principal, 'key:') then
    return false;
  end if;
  return exists (
    select from gateledger_private.api_keys k where k.id = substr(principal, 5)::bigint and k.revoked_at is not null
  );
end
$$;

comment on function gateledger_private.is_revoked is 'Whether a caller is a key that has been revoked.';
