create or replace function gateledger_private.text_candidates(spelling text, out certain bigint[], out possible bigint[])
language plpgsql stable
as $$
declare
  v_pieces text[] := gateledger_private.split_words(spelling);
  -- The index works for each word at each match, so past this many words it is no faster than reading the entries.
  v_budget integer := 600;
  v_pattern text;
  v_words text[];
  v_one text[];
  v_two text[];
  v_three text[];
begin
  certain := array[]::bigint[];

  -- Text without a separator lies inside one word, so every entry with such a word matches.
  if cardinality(v_pieces) = 1 then
    v_words := gateledger_private.words_like('%' || gateledger_private.like_literal(spelling) || '%', v_budget + 1);
    if cardinality(v_words) > v_budget then
      -- The words met first tend to be the commonest, and spare most entries the check.
      certain := gateledger_private.decisions_with_words(v_words[:40]);
    else
      certain := gateledger_private.decisions_with_words(v_words);
      possible := gateledger_private.decisions_with_words(array[' ']);
    end if;
    return;
  end if;

  -- A phrase is the end of a word, whole words, and the start of one. Its longest pieces narrow the most.
  for v_pattern in
    select concat(case n when 1 then '%' end, gateledger_private.like_literal(piece), case n when cardinality(v_pieces) then '%' end)
    from unnest(v_pieces) with ordinality p (piece, n)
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

  if v_one is not null then
    possible := gateledger_private.decisions_with_words(v_one, v_two, v_three);
  end if;
end
$$;

comment on function gateledger_private.text_candidates is
  'What the index knows of a folded text: the decisions certain to hold it, and the others that may. Null means that any may.';
