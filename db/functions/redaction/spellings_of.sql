create or replace function gateledger_private.spellings_of(hidden jsonb)
returns setof text
language plpgsql immutable parallel safe
as $$
begin
  return query
  select distinct spelling
  from jsonb_array_elements(
      jsonb_path_query_array(hidden, 'strict $.** ? (@.type() == "string" || @.type() == "number")')) item,
    -- A diff puts a sign before each line.
    unnest((item #>> '{}') || string_to_array(item #>> '{}', chr(10))) piece,
    gateledger_private.trimmed(piece) plain,
    substr(left(to_jsonb(plain)::text, -1), 2) escaped,
    unnest(array[plain, escaped, gateledger_private.ascii_escaped(escaped)]) spelling
  -- One or two characters are repeated by chance.
  where length(plain) >= 3;
end
$$;

comment on function gateledger_private.spellings_of is
  'How text might repeat the strings and numbers in some JSON: whole or by line, plain or escaped.';
