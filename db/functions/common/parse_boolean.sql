create or replace function gateledger_private.parse_boolean(value text)
returns boolean
language sql immutable parallel safe
return case
  when lower(btrim(value)) in ('true', 't', '1', 'yes', 'on') then true
  when lower(btrim(value)) in ('false', 'f', '0', 'no', 'off') then false
end;

comment on function gateledger_private.parse_boolean is 'A yes or no as URLs and forms spell it, else null.';
