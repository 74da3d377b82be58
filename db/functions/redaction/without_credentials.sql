create or replace function gateledger_private.json_without_credentials(value jsonb, marker text default '[redacted]')
returns jsonb
language plpgsql stable parallel safe
as $$
begin
  if gateledger_private.may_hold_secret(value::text, guessing => false) then
    return (gateledger_private.without_secrets(value, marker, guessing => false)).kept;
  end if;
  return value;
end
$$;

comment on function gateledger_private.json_without_credentials is
  'JSON with a marker for each known credential. The same JSON gives the same result, and a result is left as it is.';

create or replace function gateledger_private.without_credentials(value text, marker text default '[redacted]')
returns text
language sql stable parallel safe
return gateledger_private.json_without_credentials(to_jsonb(value), marker) #>> '{}';

comment on function gateledger_private.without_credentials is 'Text with a marker for each known credential.';

create or replace function gateledger_private.checked_prose(
  name text, value text, max_length integer, required boolean default false
)
returns text
language sql stable
return gateledger_private.without_credentials(gateledger_private.checked_text(name, value, max_length, required));

comment on function gateledger_private.checked_prose is
  'A text argument as checked_text gives it, with a marker for each known credential.';
