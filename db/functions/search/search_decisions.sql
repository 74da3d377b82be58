create or replace function gateledger.search_decisions(
  filters jsonb default '{}', page integer default 1, per_page integer default 25
)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_page bigint := gateledger_private.checked_integer('page', coalesce(page, 1), 1, 2147483647);
  v_size bigint := gateledger_private.checked_integer('per_page', coalesce(per_page, 25), 1, 2147483647);
begin
  return gateledger_private.decision_list(filters, v_size, (v_page - 1) * least(v_size, 100));
end
$$;

comment on function gateledger.search_decisions is
  'The decisions that match every filter given, newest first, without their entries.

  filters: Any of gate, surface, decision, decision_not, artifact_url, artifact_query, from, to, query, words, entry,
    with_human_feedback and current.
  page: Which page, counting from 1.
  per_page: Rows on a page, at most 100.
  returns: gate_decisions, as get_gate_decision gives them but without payload, and with an excerpt of a text hit;
    pagination, with page, per_page, total_count and total_pages; warnings; and suggestions, the filters to try next.';
