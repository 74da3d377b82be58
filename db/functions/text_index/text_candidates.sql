create or replace function gateledger_private.text_candidates(
  gate text, spelling text, out certain bigint[], out possible bigint[]
)
language plpgsql stable
as $$
declare
  v_pieces text[] := gateledger_private.split_words(gateledger_private.cut_at_ids(spelling));
  -- Past some postings for each entry, reading the entries is the shorter way.
  v_entries integer := (
    select least(coalesce(sum(t.entries), 0), 1000000) from gateledger_private.indexed_totals t
    where gateledger_private.is_searched(t.gate, text_candidates.gate)
  );
  v_found record;
begin
  if v_pieces <> array[gateledger_private.bare_word(spelling)] then
    certain := array[]::bigint[];
    possible := gateledger_private.phrase_candidates(gate, v_pieces, v_entries);
  elsif gateledger_private.word_holders(gate, spelling) > 0.99 * v_entries then
    -- The few entries without this very word are sooner read than every longer word is looked up.
    v_found := gateledger_private.decisions_with_word_like(
      gate, gateledger_private.like_literal(spelling), v_entries + 2000);
    certain := v_found.ids;
  else
    -- Such text lies inside one word, so every entry with such a word matches.
    v_found := gateledger_private.decisions_with_word_like(
      gate, '%' || gateledger_private.like_literal(spelling) || '%', 4 * v_entries + 2000);
    certain := v_found.ids;
    possible := case when v_found.is_complete then array[]::bigint[] end;
  end if;

  -- The entries that have more than their words show.
  if possible is not null then
    possible := possible || array(
      select gateledger_private.posted_id(p)
      from gateledger_private.vocabulary v, gateledger_private.stored_postings(v) p
      where v.word = ' ' and gateledger_private.is_searched(v.gate, text_candidates.gate)
    );
  end if;
end
$$;

comment on function gateledger_private.text_candidates is
  'What the index knows of a folded text: the decisions certain to hold it, and the others that may. Null means that any
  may.';
