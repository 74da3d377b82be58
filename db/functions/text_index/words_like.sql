create or replace function gateledger_private.words_like(pattern text, at_most integer)
returns text[]
language plpgsql stable
-- Whether trigrams can help depends on the pattern.
set plan_cache_mode = force_custom_plan
-- Any other value lets the index leave out matches.
set gin_fuzzy_search_limit = 0
as $$
begin
  return array(select v.word from gateledger_private.vocabulary v where v.word like pattern limit at_most);
end
$$;

comment on function gateledger_private.words_like is 'Words of the vocabulary that match a LIKE pattern.';
