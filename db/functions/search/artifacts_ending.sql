create or replace function gateledger_private.artifacts_ending(filter gateledger_private.decision_filter, ending text)
returns table (artifact_url text, decisions bigint)
language plpgsql stable
-- Whether trigrams can help depends on the pattern.
set plan_cache_mode = force_custom_plan
set gin_fuzzy_search_limit = 0
as $$
declare
  v_pattern text := '%' || gateledger_private.like_literal(gateledger_private.fold(ending));
begin
  return query
  select d.artifact_url, count(*) from gateledger_private.gate_decisions d
  where (gateledger_private.fold(d.artifact_url) like v_pattern
      or gateledger_private.fold(d.artifact_url) like v_pattern || '/')
    and d.gate = coalesce(filter.gate, d.gate) and d.surface = coalesce(filter.surface, d.surface)
  group by d.artifact_url
  order by max(d.id) desc
  limit 3;
end
$$;

comment on function gateledger_private.artifacts_ending is
  'Up to three rated artifacts of the filter''s gate and surface whose URL ends in a text, in any letter case.';
