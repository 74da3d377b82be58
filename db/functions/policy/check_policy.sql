create or replace function gateledger.check_policy(
  document jsonb, tool_name text default null, payload jsonb default null, caller text default null,
  at timestamptz default null
)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_compiled gateledger_private.policy_tools[] := array(select gateledger_private.compile_policy(document));
  v_tables gateledger_private.policy_tools[];
  v_explanation jsonb;
begin
  if tool_name is not null then
    if jsonb_typeof(payload) <> 'object' then
      perform gateledger_private.fail('invalid_argument', format('payload is a JSON %s.', jsonb_typeof(payload)),
        'Give an object.');
    end if;
    perform gateledger_private.checked_json('payload', payload, 64, 512 * 1024);
    v_tables := gateledger_private.matching_tables(v_compiled, gateledger_private.trimmed(tool_name));
    v_explanation := gateledger_private.explain_call(v_tables,
      gateledger_private.trial_call(v_tables, caller, payload, at));
  end if;

  return jsonb_build_object(
    'tests', coalesce(jsonb_array_length(document -> 'tests'), 0),
    'failures', array(
      select format('At %s: %s. %s', place, problem, safe_form) from gateledger_private.policy_traps(v_compiled)
    ) || array(
      select format('Test %s: %s', number, problem)
      from gateledger_private.failed_tests(document -> 'tests', v_compiled)
    ),
    'warnings', array(
      select gateledger_private.policy_warnings(t) from unnest(v_compiled) t where t.rules <> '{}'
    ),
    'shortages', array(select gateledger_private.reviewer_shortages(v_compiled)),
    'explanation', v_explanation);
end
$$;

comment on function gateledger.check_policy is
  'Checks a draft policy, runs its tests and looks for known traps. It can also explain one call. Nothing is stored,
  and every budget is taken to be empty.

  document: The draft, as for apply_policy.
  tool_name: The tool of a call to explain.
  payload: That call''s arguments.
  caller: The name of the key or login that makes it.
  at: When it is made. The default is now.
  returns: tests, a count; as sentences, failures (the traps and tests for which apply_policy would refuse it),
    warnings, and shortages (groups with too few people to approve); and explanation, with status, reason, message,
    requirements, and each rule''s result: true, false, doubt or replaced.';
