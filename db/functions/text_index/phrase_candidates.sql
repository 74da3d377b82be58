create or replace function gateledger_private.phrase_candidates(gate text, pieces text[], entries integer)
returns bigint[]
language plpgsql stable
as $$
declare
  v_piece record;
  v_found record;
  v_ids bigint[];
begin
  -- A phrase is the end of a word, whole words, and the start of one. Its rarest pieces narrow the most.
  for v_piece in
    select concat(case n when 1 then '%' end, gateledger_private.like_literal(bare), case n
      when cardinality(pieces) then '%' end) as pattern
    from unnest(pieces) with ordinality p (piece, n), gateledger_private.bare_word(piece) bare,
      gateledger_private.word_holders(gate, bare) holders
    where bare <> '' and holders <= 0.9 * entries
    order by length(bare) < 3, holders, length(bare) desc, n
    limit 3
  loop
    v_found := gateledger_private.decisions_with_word_like(gate, v_piece.pattern, 2 * entries + 2000);
    continue when not v_found.is_complete;
    v_ids := case
      when v_ids is null then v_found.ids
      else array(select unnest(v_ids) intersect select unnest(v_found.ids))
    end;
    exit when cardinality(v_ids) < 20;
  end loop;
  return v_ids;
end
$$;

comment on function gateledger_private.phrase_candidates is
  'Of a search''s indexed entries, those whose words may hold a phrase, given as its pieces. Null means that any may.';
