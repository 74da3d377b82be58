create or replace function gateledger_private.without_values(value text, spellings text[], marker text)
returns text
language plpgsql immutable parallel safe
set standard_conforming_strings = on
as $$
declare
  -- Stand-ins, so that one value is never found inside the marker of another.
  v_whole constant text := chr(1);
  v_word_start constant text := chr(2);
  v_phrase_start constant text := chr(3);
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
  -- A subject often holds a value cut short, which goes up to the end of its word or, if it has spaces, its line.
  foreach v_spelling in array spellings loop
    exit when length(v_spelling) <= 12;
    v_text := replace(v_text, left(v_spelling, 12),
      case when strpos(v_spelling, ' ') > 0 then v_phrase_start else v_word_start end);
  end loop;
  v_text := regexp_replace(v_text, v_word_start || '[^\s"'']*|' || v_phrase_start || '[^\n]*', v_whole, 'g');
  return replace(v_text, v_whole, marker);
end
$$;

comment on function gateledger_private.without_values is
  'Text with a marker wherever it repeats one of these spellings, longest first, or the start of a long one.';
