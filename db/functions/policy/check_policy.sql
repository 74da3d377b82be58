-- Trying a policy: its tests, and one call rule by rule.

create or replace function gateledger_private.trial_call(
  tables gateledger_private.policy_tools[], tool_name text, caller text, payload jsonb, made_at timestamptz
)
returns gateledger_private.policy_call
language sql stable
return gateledger_private.read_call(tables, tool_name, caller, coalesce(caller, ''), coalesce(payload, '{}'),
  coalesce(made_at, now()), budgets_at => 'infinity');

comment on function gateledger_private.trial_call is 'A made-up call, for which every budget is empty.';

create or replace function gateledger_private.test_time(place text, written text)
returns timestamptz
language plpgsql stable
as $$
begin
  -- With no offset, the answer would depend on the zone of whoever applies the policy.
  if written !~ '^[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9:.]+ ?(Z|[+-][0-9:]+)$' then
    raise invalid_datetime_format;
  end if;
  return written::timestamptz;
exception when data_exception then
  perform gateledger_private.policy_fault(place, format('at is %s', gateledger_private.quoted(written)),
    'Give a date, a time and an offset, as in 2026-03-02T09:30:00Z.');
  return null;
end
$$;

comment on function gateledger_private.test_time is 'The moment of a test, or null when it gives none.';

create or replace function gateledger_private.failed_tests(tests jsonb, compiled gateledger_private.policy_tools[])
returns table (number bigint, problem text)
language plpgsql stable
as $$
declare
  v_test jsonb;
  v_tables gateledger_private.policy_tools[];
  v_ruling gateledger_private.ruling;
begin
  for v_test, number in select * from jsonb_array_elements(tests) with ordinality loop
    perform gateledger_private.check_policy_fields('test ' || number, v_test, '{
      "tool": "string", "payload": "object", "expect": ["allow", "review", "reject"], "caller": "string", "at": "string"
    }', '{tool,expect}');

    v_tables := gateledger_private.matching_tables(compiled, v_test ->> 'tool');
    v_ruling := gateledger_private.judge(v_tables, gateledger_private.trial_call(v_tables, v_test ->> 'tool',
      v_test ->> 'caller', v_test -> 'payload', gateledger_private.test_time('test ' || number, v_test ->> 'at')));

    if replace(v_ruling.status, 'pending_', '') <> v_test ->> 'expect' then
      problem := format('%s with %s gets %s, not %s. %s', gateledger_private.quoted(v_test ->> 'tool'),
        gateledger_private.clip(coalesce(v_test ->> 'payload', '{}'), 200), replace(v_ruling.status, 'pending_', ''),
        v_test ->> 'expect', v_ruling.reason);
      return next;
    end if;
  end loop;
end
$$;

comment on function gateledger_private.failed_tests is 'Runs a policy''s tests, each alone, and gives the failures.';

create or replace function gateledger_private.explain_steps(
  tables gateledger_private.policy_tools[], call gateledger_private.policy_call
)
returns jsonb
language plpgsql stable
as $$
declare
  v_step gateledger_private.step;
  v_alone gateledger_private.policy_call := call;
  v_ruling gateledger_private.ruling;
  v_steps jsonb := '[]'::jsonb;
begin
  foreach v_step in array coalesce(call.steps, '{}') loop
    v_alone.steps := array[v_step];
    v_ruling := gateledger_private.judge(tables,
      case when call.reads is null then v_alone else gateledger_private.with_steps(call, array[v_step]) end);
    v_steps := v_steps || jsonb_build_object(
      'step', v_step.text, 'runs', not v_step.is_plain and v_step.command is not null,
      'paths', coalesce(v_step.reads || v_step.globs || v_step.searches || v_step.writes, '{}'), 'doubt', v_step.doubt,
      'status', v_ruling.status, 'reason', v_ruling.reason, 'message', v_ruling.message);
  end loop;
  return v_steps;
end
$$;

comment on function gateledger_private.explain_steps is 'Each step of a call, and what policy would say of it alone.';

create or replace function gateledger_private.explain_call(
  tables gateledger_private.policy_tools[], call gateledger_private.policy_call
)
returns jsonb
language plpgsql stable
as $$
declare
  v_ruling gateledger_private.ruling := gateledger_private.judge(tables, call);
begin
  return jsonb_build_object(
    'status', v_ruling.status, 'reason', v_ruling.reason, 'message', v_ruling.message,
    'requirements', v_ruling.requirements, 'steps', gateledger_private.explain_steps(tables, call),
    'rules', array(
      select jsonb_build_object('table', t.name, 'rule', (r.finding).reason, 'result', case
        when t.name = any ((tables[1]).replaces) and r.action = 'allow' and not r.is_shared then 'replaced'
        when r.action = 'allow' and r.is_about_steps and call.steps is not null then (
          select coalesce((true = all (array_agg(gateledger_private.rule_holds(r.conditions,
            jsonb_populate_record(call, jsonb_build_object('focus', n))))))::text, 'doubt')
          from generate_subscripts(call.steps, 1) n)
        else coalesce(gateledger_private.rule_holds(r.conditions, call)::text, 'doubt')
      end)
      from unnest(tables) with ordinality t, unnest(t.rules) with ordinality r order by t.ordinality, r.ordinality
    ));
end
$$;

comment on function gateledger_private.explain_call is 'The answer to a call, and what each rule made of it.';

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
      gateledger_private.trial_call(v_tables, gateledger_private.trimmed(tool_name), caller, payload, at));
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
    requirements, steps (each with its paths, and its own status and reason), and each rule''s result: true, false,
    doubt or replaced.';
