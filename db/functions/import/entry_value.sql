create or replace function gateledger_private.entry_value(entry jsonb, key text)
returns jsonb
language sql immutable parallel safe
return nullif(coalesce(entry -> key, entry #> string_to_array(key, '.')), 'null');

comment on function gateledger_private.entry_value is
  'What an entry has under a key, or else under a path such as meta.ts.';
