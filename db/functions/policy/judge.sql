create or replace function gateledger_private.judge(
  caller_id text, caller_name text, tool_name text, payload jsonb, locking boolean default true,
  counted boolean default false, marker text default null
)
returns gateledger_private.ruling
language plpgsql volatile
as $$
declare
  v_ruling gateledger_private.ruling;
  v_tool jsonb;
begin
  select p.version, p.document #> array['tools', tool_name] into v_ruling.policy_version, v_tool
  from gateledger_private.policy_versions p order by p.version desc limit 1;
  select e.status, e.reason into v_ruling.status, v_ruling.reason from gateledger_private.evaluate(v_tool, payload) e;

  v_ruling.standing_may_answer := v_ruling.status = 'pending_review';
  v_ruling.redact := '{}';
  v_ruling.redact_secrets := false;
  v_ruling.keep_payload := true;
  v_ruling.token_expires_in := gateledger_private.policy_setting('token_expires_in', tool_name);
  v_ruling.thread_expires_in := gateledger_private.policy_setting('thread_expires_in', tool_name);
  v_ruling.max_open_threads := gateledger_private.policy_setting('max_open_threads', tool_name);
  return v_ruling;
end
$$;

comment on function gateledger_private.judge is 'What the policy in force says of a call.';
