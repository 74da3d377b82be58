create or replace function gateledger_private.parse_words(value text)
returns text[]
language plpgsql stable strict
set standard_conforming_strings = on
as $$
declare
  v_words text[] := array(
    select word from regexp_split_to_table(value collate "und-x-icu", '[\s\u00a0]+') with ordinality w (word, n)
    where word <> '' group by word order by min(n)
  );
begin
  if cardinality(v_words) > 12 then
    perform gateledger_private.fail('invalid_filter',
      format('words has %s words, and the limit is 12.', cardinality(v_words)),
      'Keep the rarest. To find entries like a whole text, use find_precedents.');
  end if;
  return nullif(v_words, '{}');
end
$$;

comment on function gateledger_private.parse_words is 'The filter words as its distinct words, in the order given.';
