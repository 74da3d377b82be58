-- The policy in force has been compiled again by today's code. This stops where that would allow more calls.
do $$
declare
  v_policy gateledger_private.policy_versions;
  v_starred record;
  v_trap record;
begin
  select * into v_policy from gateledger_private.policy_versions p order by p.version desc limit 1;
  if not found then
    return;
  end if;

  -- In version 1 a * was only a character. That version kept no record of administration, which tells its policies.
  select string_agg(place, ', ' order by place) as places,
    string_agg(place, ', ' order by place)
      filter (where tool @? '$ ? (@.default == "allow" || @.rules.action == "allow")') as allowing
  into v_starred
  from jsonb_each(v_policy.document -> 'tools') t (name, tool), gateledger_private.place_of_tool(name) place
  where (name like '%*%' or tool @? '$.rules.key ? (@ like_regex "(^|[.])[*]([.]|$)")') and not exists (
    select from gateledger_private.admin_events e
    where e.action = 'policy.applied' and e.subject = v_policy.version::text
  );
  if v_starred.allowing is not null then
    raise 'The policy in force, from release 0.1, has a * at %. It was a plain character there. Here it stands for '
      'any text in a tool''s name, and for a list''s members in a key, so it could allow more calls.',
      v_starred.allowing
      using hint = 'Nothing was changed. With the release that you are upgrading from, or with apply_policy '
        'in SQL, apply the policy without those tables. Upgrade, and then put back what you mean.';
  elsif v_starred.places is not null then
    raise warning 'The * at % stands here for any text in a tool''s name, and for a list''s members in a key. '
      'That allows no more calls, but may stop more.', v_starred.places;
  end if;

  for v_trap in
    select * from gateledger_private.policy_traps(array(select t from gateledger_private.policy_tools t))
  loop
    raise warning 'The policy stays in force, but cannot be applied again as it is. At %: %.',
      v_trap.place, v_trap.problem using hint = v_trap.safe_form;
  end loop;
end
$$;

-- Budgets are counted again, since an approval holds its share until it is spent. Every table is locked already.
do $$
declare
  v_problem text := gateledger_private.count_calls(array(select id from gateledger_private.budgets), null,
    (select max(id) from gateledger_private.approval_requests),
    array(select request_id from gateledger_private.budget_calls where is_approved));
begin
  if v_problem is not null then
    raise warning '%', v_problem using hint = 'Until then it permits that much more than its value.';
  end if;
end
$$;
