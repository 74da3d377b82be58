create or replace function gateledger_private.without_values(value text, spellings text[], marker text)
returns text
language plpgsql immutable parallel safe
set standard_conforming_strings = on
as $$
declare
  -- Stand-ins, so that one value is never found inside the marker of another.
  v_whole constant text := chr(1);
  v_start constant text := chr(2);
  v_spelling text;
  v_text text collate "C" := value;
begin
  if value is null or spellings = '{}' then
    return value;
  end if;

  -- A search can cost the one length times the other. Past a bound, all of the text is withheld.
  if octet_length(array_to_string(spellings, ''))::bigint * octet_length(value) > 200000000 then
    return marker;
  end if;

  foreach v_spelling in array spellings loop
    v_text := replace(v_text, v_spelling, v_whole);
  end loop;
  -- A subject often holds a value cut short.
  foreach v_spelling in array spellings loop
    exit when length(v_spelling) <= 12;
    v_text := replace(v_text, left(v_spelling, 12), v_start);
  end loop;
  return replace(regexp_replace(v_text, v_start || '[^\s"'']*', v_whole, 'g'), v_whole, marker);
end
$$;

comment on function gateledger_private.without_values is
  'Text with a marker wherever it repeats one of these spellings, longest first, or the start of a long one.';
