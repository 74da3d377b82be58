create or replace function gateledger_private.decisions_with_words(one text[], two text[] default null, three text[] default null)
returns bigint[]
language plpgsql stable
-- Any plan but the index would split every entry into words again.
set enable_seqscan = off
set plan_cache_mode = force_custom_plan
as $$
begin
  return array(
    select t.id from gateledger_private.decision_texts t
    where gateledger_private.index_words(t.folded) && one
      and (two is null or gateledger_private.index_words(t.folded) && two)
      and (three is null or gateledger_private.index_words(t.folded) && three)
  );
end
$$;

comment on function gateledger_private.decisions_with_words is 'The decisions whose entry holds a word from each list given.';
