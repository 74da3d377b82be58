create or replace function gateledger_private.without_values(value text, hidden jsonb[], marker text)
returns text
language plpgsql immutable parallel safe
set standard_conforming_strings = on
as $$
declare
  -- The nth value's stand-in is the nth private-use character, so that no value is found inside another's marker.
  v_private_use constant integer := 1048576;
  v_word_start constant text := chr(2);
  v_phrase_start constant text := chr(3);
  v_spellings text[];
  v_stand_ins text[];
  v_text text collate "C" := value;
begin
  select array_agg(spelling order by length(spelling) desc, n),
    array_agg(chr(v_private_use + least(n, 65000)::integer) order by length(spelling) desc, n)
  into v_spellings, v_stand_ins
  from unnest(hidden) with ordinality h (item, n), gateledger_private.spellings_of(item) spelling
  where value is not null;
  if v_spellings is null then
    return value;
  end if;

  -- A search can cost the one length times the other. Past a bound, all of the text is withheld.
  if octet_length(array_to_string(v_spellings, ''))::bigint * octet_length(value) > 200000000 then
    return marker;
  end if;

  for n in 1 .. cardinality(v_spellings) loop
    v_text := replace(v_text, v_spellings[n], v_stand_ins[n]);
  end loop;
  -- A subject often holds a value cut short, which goes up to the end of its word or, if it has spaces, its line.
  for n in 1 .. cardinality(v_spellings) loop
    exit when length(v_spellings[n]) <= 12;
    v_text := replace(v_text, left(v_spellings[n], 12),
      v_stand_ins[n] || case when strpos(v_spellings[n], ' ') > 0 then v_phrase_start else v_word_start end);
  end loop;
  v_text := regexp_replace(v_text, v_word_start || '[^\s"'';&|]*|' || v_phrase_start || '[^\n]*', '', 'g');
  for n in 1 .. cardinality(v_spellings) loop
    v_text := replace(v_text, v_stand_ins[n],
      gateledger_private.numbered_marker(marker, ascii(v_stand_ins[n]) - v_private_use));
  end loop;
  return v_text;
end
$$;

comment on function gateledger_private.without_values is
  'Text with the nth marker wherever it repeats the nth hidden value, longest first, or the start of a long one.';
