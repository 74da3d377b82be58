create or replace function gateledger_private.text_candidates(
  spelling text, out certain bigint[], out possible bigint[]
)
language plpgsql stable
as $$
declare
  v_pieces text[] := gateledger_private.split_words(spelling);
  -- Looking a word up costs about as much as reading an entry, so the ledger's size bounds the words worth trying.
  v_size integer := (select least(greatest(max(d.id), 600), 1000000) from gateledger_private.gate_decisions d);
  v_words text[];
  v_some text[];
  v_untried integer;
begin
  certain := array[]::bigint[];
  if cardinality(v_pieces) > 1 then
    possible := gateledger_private.phrase_candidates(v_pieces);
    return;
  end if;

  -- Text without a separator lies inside one word, so every entry with such a word matches.
  v_words := gateledger_private.words_like('%' || gateledger_private.like_literal(spelling) || '%', v_size + 1);
  v_untried := cardinality(v_words);

  -- In batches, since the index works for each word at each match. The words met first tend to be the commonest.
  for v_some in
    select array_agg(word) from unnest(v_words) with ordinality w (word, n) group by n / 100 order by n / 100
  loop
    certain := certain || gateledger_private.decisions_with_words(v_some);
    v_untried := v_untried - cardinality(v_some);
    -- Reading the entries that are left has become the shorter way, or is the only complete one.
    if cardinality(v_words) > v_size or (v_untried > v_size / 20 and cardinality(certain) > v_size / 2) then
      return;
    end if;
  end loop;
  possible := gateledger_private.decisions_with_words(array[' ']);
end
$$;

comment on function gateledger_private.text_candidates is
  'What the index knows of a folded text: the decisions certain to hold it, and the others that may. Null means that any may.';
