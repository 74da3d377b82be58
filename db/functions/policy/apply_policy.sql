create or replace function gateledger_private.replace_budgets(definitions jsonb[])
returns void
language plpgsql volatile
as $$
declare
  v_new jsonb[] := array(select unnest(definitions) except select b.definition from gateledger_private.budgets b);
begin
  if v_new <> '{}' and current_setting('transaction_isolation') in ('repeatable read', 'serializable') then
    perform gateledger_private.fail('invalid_argument',
      'A new budget must count every earlier call, and this transaction''s snapshot may miss some.',
      'Apply the policy after: begin isolation level read committed;');
  end if;

  delete from gateledger_private.budgets b where b.definition <> all (definitions);
  -- A trigger counts the earlier calls: see gate/count_earlier_calls.sql.
  insert into gateledger_private.budgets (id, definition)
  select (budget ->> 'id')::uuid, budget from unnest(v_new) budget;
end
$$;

comment on function gateledger_private.replace_budgets is
  'Makes these the budgets in force. Those that are there already keep their counts.';

create or replace function gateledger.apply_policy(document jsonb, source text default null)
returns integer
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_version integer;
  v_compiled gateledger_private.policy_tools[];
begin
  -- Applies queue up, so that the highest version is the last one committed. Requests do not wait for this.
  lock table gateledger_private.policy_versions in share row exclusive mode;
  select coalesce(max(p.version), 0) + 1 into v_version from gateledger_private.policy_versions p;

  v_compiled := array(select gateledger_private.compile_policy(document, v_version));
  perform gateledger_private.policy_fault(place, problem, safe_form) from gateledger_private.policy_traps(v_compiled);
  perform gateledger_private.fail('invalid_policy', format('At test %s: %s', number, problem),
    'Mend the rule or the test. "gateledger policy check" lists every failure.')
  from gateledger_private.failed_tests(document -> 'tests', v_compiled);

  perform gateledger_private.replace_budgets(array(select distinct unnest(t.budgets) from unnest(v_compiled) t));

  insert into gateledger_private.policy_versions (version, document, source, applied_by)
  values (v_version, document, source, session_user);
  delete from gateledger_private.policy_tools;
  insert into gateledger_private.policy_tools select * from unnest(v_compiled);
  return v_version;
end
$$;

comment on function gateledger.apply_policy is
  'Checks a policy, runs its tests, puts it in force, and returns its version. Earlier versions stay. A new budget
  counts earlier calls too, which needs read committed, and then holds its tools'' requests until commit.

  document: The policy as JSON, in the shape of the TOML file.
  source: The file as it was written, kept for people to read.
  returns: The new version, counting from 1.';
