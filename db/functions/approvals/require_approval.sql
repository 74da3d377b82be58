create or replace function gateledger.require_approval(task_id text, signature text, tool_name text, payload jsonb)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_outcome jsonb;
begin
  if tool_name is null or payload is null then
    perform gateledger_private.fail('invalid_argument', 'tool_name and payload are required.',
      'Give the call that is about to run.');
  end if;

  v_outcome := gateledger.validate_approval(task_id, signature, tool_name, payload);
  if v_outcome -> 'valid' is distinct from 'true' then
    perform gateledger_private.fail('approval_refused',
      format('%s (%s)', v_outcome ->> 'message', v_outcome ->> 'reason'), 'Do not run the call.');
  end if;
  return v_outcome;
end
$$;

comment on function gateledger.require_approval is
  'Spends an approval token or raises, so that a refusal cannot be ignored. Call it in the transaction of the
  change that it permits: both commit, or neither does.

  task_id: The task that the approval belongs to.
  signature: The approval token.
  tool_name: The tool that is about to run.
  payload: Its exact arguments.
  returns: What validate_approval gives for a valid token.';
