create or replace function gateledger_private.without_values(value text, hidden jsonb, marker text)
returns text
language plpgsql immutable parallel safe
set standard_conforming_strings = on
as $$
declare
  -- Stand-ins, so that one value is never found inside the marker of another.
  v_whole constant text := chr(1);
  v_start constant text := chr(2);
  v_spellings text[];
  v_spelling text;
  v_text text collate "C" := value;
begin
  if value is null or hidden is null then
    return value;
  end if;

  -- One or two characters are repeated by chance.
  v_spellings := array(
    select spelling
    from jsonb_array_elements(
        jsonb_path_query_array(hidden, 'strict $.** ? (@.type() == "string" || @.type() == "number")')) item,
      gateledger_private.trimmed(item #>> '{}') plain,
      unnest(array[plain, substr(left(to_jsonb(plain)::text, -1), 2)]) spelling
    where length(plain) >= 3
    group by spelling order by length(spelling) desc
  );
  -- A search can cost the one length times the other. Past a bound, all of the text is withheld.
  if octet_length(array_to_string(v_spellings, ''))::bigint * octet_length(value) > 200000000 then
    return marker;
  end if;

  foreach v_spelling in array v_spellings loop
    v_text := replace(v_text, v_spelling, v_whole);
  end loop;
  -- A subject often holds a value cut short.
  foreach v_spelling in array v_spellings loop
    exit when length(v_spelling) <= 12;
    v_text := replace(v_text, left(v_spelling, 12), v_start);
  end loop;
  return replace(regexp_replace(v_text, v_start || '[^\s"'']*', v_whole, 'g'), v_whole, marker);
end
$$;

comment on function gateledger_private.without_values is
  'Text with a marker wherever it repeats one of the strings or numbers in some JSON, or the start of a long one.';
