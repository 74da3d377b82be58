create or replace function gateledger_private.prose_words(prose text)
returns table (word text, occurrences integer)
language sql stable
begin atomic
  select w.word, gateledger_private.posted_occurrences(w.postings[1])
  from unnest(gateledger_private.words_of(array[(
    0, '', replace(replace(replace(gateledger_private.fold(prose), e'\n', ' '), e'\r', ' '), e'\t', ' ')
  )::gateledger_private.folded_entry])) w;
end;

comment on function gateledger_private.prose_words is 'The words of a text, cut as those of the index are.';
