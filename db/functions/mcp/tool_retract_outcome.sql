create or replace function gateledger_app.tool_retract_outcome(id bigint, reason text default null)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_receipt jsonb := gateledger.retract_outcome(id, reason);
begin
  return jsonb_build_object(
    'data', v_receipt,
    'text', format('%s outcome %s, %s of %s. It counts against no rating.',
      case v_receipt -> 'replayed' when 'true' then 'Already retracted, so nothing was added:' else 'Retracted:' end,
      id, gateledger_private.quoted(v_receipt #>> '{outcome,outcome}'),
      gateledger_private.quoted(v_receipt #>> '{outcome,artifact_url}', 300))
  );
end
$$;

comment on function gateledger_app.tool_retract_outcome is
  'Take back an outcome that was reported in error. People still see the report, and that you retracted it.

  id: The outcome''s id, which is not a decision''s.
  reason: Why it was wrong.';
