create or replace function gateledger_private.precedent_terms(gate text, prose text, budget integer)
returns gateledger_private.precedent_term[]
language plpgsql stable
-- The plan is kept, and must still suit when the vocabulary has grown from nothing: one probe for each word.
set enable_seqscan = off
set enable_bitmapscan = off
set jit = off
as $$
declare
  v_entries float8 := (gateledger_private.gate_totals(gate)).entries;
  v_queued gateledger_private.word_postings[] :=
    gateledger_private.words_of(gateledger_private.folded_entries(gateledger_private.queued_decisions(gate)));
  -- A common word is read only for the newest entries that hold it.
  v_per_word integer := budget / 10;
begin
  return array(
    with words as (
      -- A full join can only hash or merge, whatever number of words the planner guesses.
      select w.word, w.occurrences, q.postings as queued
      from gateledger_private.prose_words(prose) w full join unnest(v_queued) q on q.word = w.word
      offset 0
    ), known as materialized (
      select w.*, v.stored, coalesce((v.stored).entries, 0) + coalesce(cardinality(w.queued), 0) as holders
      from words w
      left join lateral (
        select v as stored from gateledger_private.vocabulary v
        where v.word = w.word and v.gate = precedent_terms.gate offset 0
      ) v on true
      where gateledger_private.is_telling(w.word) is true
    ), rarest as (
      select k.*, ln(1 + (v_entries - k.holders + 0.5) / (k.holders + 0.5)) as rarity,
        sum(least(k.holders, v_per_word)) over (order by k.holders, k.word) as postings_so_far
      from known k
      -- What nearly every entry holds is boilerplate, though three entries are too few to tell.
      where k.holders between 1 and greatest(0.9 * v_entries, 3)
    )
    select (
      r.word,
      r.rarity * sqrt(r.occurrences),
      -- One rare word is enough. Commoner ones must together be as unlikely as one in ten.
      case when r.holders <= greatest(least(v_entries / 2, 20), 3) then 1 else r.rarity / ln(10::float8) end,
      array(
        select p from (
          select unnest(r.queued)
          union all
          -- Runs overlap a little, where callers indexed their own entries.
          (select * from gateledger_private.stored_postings(r.stored) limit v_per_word + 1024)
        ) postings (p)
        order by p desc limit v_per_word
      )
    )::gateledger_private.precedent_term
    from rarest r where r.postings_so_far <= budget
  );
end
$$;

comment on function gateledger_private.precedent_terms is
  'The words of a draft that can tell a gate''s entries apart, the rarest first, until they have "budget" postings. So
  the cost does not grow with the ledger.';
