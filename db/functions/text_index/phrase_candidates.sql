create or replace function gateledger_private.phrase_candidates(pieces text[])
returns bigint[]
language plpgsql stable
as $$
declare
  -- The index works for each word at each match, so past this many words it is no faster than reading the entries.
  v_budget integer := 600;
  v_pattern text;
  v_words text[];
  v_one text[];
  v_two text[];
  v_three text[];
begin
  -- A phrase is the end of a word, whole words, and the start of one. Its longest pieces narrow the most.
  for v_pattern in
    select concat(case n when 1 then '%' end, gateledger_private.like_literal(piece), case n
      when cardinality(pieces) then '%' end)
    from unnest(pieces) with ordinality p (piece, n)
    where piece <> ''
    order by length(piece) desc, n
    limit 3
  loop
    v_words := gateledger_private.words_like(v_pattern, v_budget + 1);
    continue when cardinality(v_words) > v_budget;
    v_budget := v_budget - cardinality(v_words);
    v_three := v_two;
    v_two := v_one;
    v_one := v_words || array[' '];
  end loop;

  return case when v_one is not null then gateledger_private.decisions_with_words(v_one, v_two, v_three) end;
end
$$;

comment on function gateledger_private.phrase_candidates is
  'The decisions that may hold a phrase, given as its pieces. Null means that any may.';
