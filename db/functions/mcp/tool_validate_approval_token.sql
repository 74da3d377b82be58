create or replace function gateledger_app.tool_validate_approval_token(
  task_id text, signature text, tool_name text default null, payload jsonb default null
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_outcome jsonb := gateledger.validate_approval(task_id, signature, tool_name, payload);
begin
  -- Part of a call would be another call, so a long payload is left out whole.
  if length(v_outcome::text) > gateledger_private.result_budget(20000) then
    v_outcome := v_outcome - 'payload'
      || '{"left_out": "The payload is too long to repeat. It is the one that you sent for this revision."}';
  -- So would one with its invisible characters spelled out.
  elsif gateledger_private.structured_text(v_outcome -> 'payload') <> v_outcome ->> 'payload' then
    v_outcome := v_outcome - 'payload'
      || '{"left_out": "The payload holds invisible characters. It is the one that you sent for this revision."}';
  end if;

  if v_outcome -> 'valid' = 'true' then
    return jsonb_build_object('data', v_outcome,
      'guidance', 'The token is now spent. Run this tool once, with exactly this payload.',
      'text', format('valid=true. The token is now spent. Run %s once, with exactly this payload: %s',
        gateledger_private.quoted(v_outcome ->> 'tool_name', null),
        coalesce(v_outcome ->> 'payload', v_outcome ->> 'left_out')));
  end if;
  return jsonb_build_object('data', v_outcome, 'guidance', 'Do not run the call.', 'text',
    format('valid=false reason=%s. %s Do not run the call.', v_outcome ->> 'reason', v_outcome ->> 'message'));
end
$$;

comment on function gateledger_app.tool_validate_approval_token is
  'Spend an approval just before you run the call. It works once, and only for the call that was approved.

  task_id: The task that the approval belongs to.
  signature: The approval_token.
  tool_name: The tool that you are about to run.
  payload: Its exact arguments.';
