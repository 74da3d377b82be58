create or replace function gateledger_private.pretty_json(value jsonb)
returns text
language sql immutable strict parallel safe
-- Indenting a long and deep value would make it a hundred times its size.
return case
  when jsonb_path_exists(value, 'strict $.**{12}') and octet_length(value::text) > 20000 then value::text
  else jsonb_pretty(value)
end;

comment on function gateledger_private.pretty_json is 'JSON for reading, with every digit.';
