create or replace function gateledger.retract_outcome(id bigint, reason text default null)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller gateledger_private.principal := gateledger_private.caller('record');
  v_reason text := gateledger_private.checked_prose('reason', reason, 2000);
  v_report gateledger.outcomes;
  v_replayed boolean;
begin
  select * into v_report from gateledger.outcomes o where o.id = retract_outcome.id;
  if not found then
    perform gateledger_private.fail('not_found', format('There is no outcome %s.', id),
      'A decision lists its artifact''s outcomes, each with its id.');
  end if;

  -- Of two that race, the second waits here for the first to commit, and adds nothing.
  insert into gateledger_private.outcomes (
    gate, artifact_url, outcome, principal, recorded_by, recorded_via, retracts_id, reason
  ) values (
    v_report.gate, v_report.artifact_url, v_report.outcome, v_caller.id, v_caller.name, v_caller.via, v_report.id,
    v_reason
  )
  on conflict do nothing;
  v_replayed := not found;

  return jsonb_build_object(
    'outcome', gateledger_private.outcome_json(v_report.id), 'warnings', '[]'::jsonb, 'replayed', v_replayed);
end
$$;

comment on function gateledger.retract_outcome is
  'Takes back an outcome that was reported in error, so that it counts nowhere. The report stays in the record, with who
  retracted it. A second retraction adds nothing.

  id: The outcome''s id.
  reason: Why it was wrong, in at most 2000 characters.
  returns: outcome, with retracted_by, retracted_at and retraction_reason; warnings; and replayed.';
