create or replace function gateledger_private.spellings_of(hidden jsonb)
returns text[]
language plpgsql immutable parallel safe
as $$
begin
  return array(
    select spelling
    from jsonb_array_elements(
        jsonb_path_query_array(hidden, 'strict $.** ? (@.type() == "string" || @.type() == "number")')) item,
      gateledger_private.trimmed(item #>> '{}') plain,
      unnest(array[plain, substr(left(to_jsonb(plain)::text, -1), 2)]) spelling
    -- One or two characters are repeated by chance.
    where length(plain) >= 3
    group by spelling order by length(spelling) desc
  );
end
$$;

comment on function gateledger_private.spellings_of is
  'How text might repeat the strings and numbers in some JSON: as they are, or JSON-escaped. The longest come first.';
