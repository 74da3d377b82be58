create or replace function gateledger_private.other_ratings(id bigint, artifact_url text, corrects_id bigint)
returns jsonb
language plpgsql stable
-- Planned for each call, it made get_gate_decision about 40% slower.
set plan_cache_mode = force_generic_plan
as $$
declare
  v_other record;
  v_count bigint := 0;
  v_ratings jsonb := '[]'::jsonb;
begin
  for v_other in
    select d.id, d.gate, d.surface, d.decided_at, d.decision, d.corrects_id, d.is_retraction, count(*) over () as total
    from gateledger_private.gate_decisions d
    where d.id <> other_ratings.id and (
      d.artifact_url = other_ratings.artifact_url
      -- With no URL, only a correction says that two decisions are about one artifact.
      or d.corrects_id = other_ratings.id or d.id = other_ratings.corrects_id
    )
    order by d.decided_at desc nulls last, d.id desc limit 20
  loop
    v_count := v_other.total;
    v_ratings := v_ratings || jsonb_build_object(
      'id', v_other.id, 'gate', v_other.gate, 'surface', v_other.surface, 'decided_at', v_other.decided_at,
      'decision', v_other.decision, 'corrects_id', v_other.corrects_id,
      'retracts_id', case when v_other.is_retraction then v_other.corrects_id end
    );
  end loop;
  return jsonb_build_object('other_ratings_count', v_count, 'other_ratings', v_ratings);
end
$$;

comment on function gateledger_private.other_ratings is
  'The 20 newest other decisions on a decision''s artifact, by any gate, and how many there are in all.';

create or replace function gateledger.get_gate_decision(id bigint)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_decision jsonb := gateledger_private.listed_decision(id, true);
begin
  if v_decision is null or (v_decision ->> 'gate' = 'tool_call' and gateledger_private.is_hidden(id)) then
    perform gateledger_private.fail('not_found', format('There is no decision %s.', id),
      'Search the ledger for its id.');
  elsif v_decision ->> 'gate' = 'tool_call' then
    perform gateledger_private.readable_gate('tool_call');
  end if;
  return jsonb_build_object('gate_decision', v_decision)
    || gateledger_private.other_ratings(id, v_decision ->> 'artifact_url', (v_decision ->> 'corrects_id')::bigint);
end
$$;

comment on function gateledger.get_gate_decision is
  'One decision, with its whole entry, its notes, and the other ratings of its artifact.

  id: The decision''s id.
  returns: gate_decision: the columns of the view decisions but for source_key, and human_feedback, its notes, and
    its artifact''s outcomes if there are any; other_ratings, the 20 newest in brief; and other_ratings_count.';
