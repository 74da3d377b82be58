-- What the policy in force says of a call.

create or replace function gateledger_private.value_holds(
  condition jsonb, value jsonb, call gateledger_private.policy_call
)
returns boolean
language plpgsql stable
as $$
begin
  if call.marker is not null then
    -- A second value's marker has a number before its bracket.
    if condition ? 'key' and strpos(value::text, rtrim(call.marker, ']')) > 0 then
      return null;
    end if;
  end if;

  case condition ->> 'type'
    when 'upper_limit', 'budget' then return gateledger_private.upper_limit_holds(condition, value);
    when 'command' then return gateledger_private.command_holds(condition, value);
    when 'lower_limit' then return gateledger_private.lower_limit_holds(condition, value);
    when 'between' then return gateledger_private.between_holds(condition, value);
    when 'regex' then return gateledger_private.regex_holds(condition, value);
    when 'one_of' then return gateledger_private.one_of_holds(condition, value);
    when 'contains' then return gateledger_private.contains_holds(condition, value);
    when 'path' then return gateledger_private.path_holds(condition, value, call);
    when 'domain' then return gateledger_private.domain_holds(condition, value);
    when 'caller' then return gateledger_private.caller_holds(condition, call);
    when 'hours' then return gateledger_private.hours_holds(condition, call);
  end case;
end
$$;

comment on function gateledger_private.value_holds is
  'Whether one value passes a condition of any type, or null for doubt. Each type has its file in conditions/.';

create or replace function gateledger_private.condition_holds(condition jsonb, call gateledger_private.policy_call)
returns boolean
language plpgsql stable
as $$
declare
  v_needs_every boolean := condition -> 'every' = 'true';
  v_result boolean := v_needs_every;
  v_holds boolean;
  v_value jsonb;
begin
  -- Null is doubt, so SQL's own "and" and "or" pass it up unless the other members settle the answer.
  if condition ? 'members' then
    for n in 0 .. jsonb_array_length(condition -> 'members') - 1 loop
      v_holds := gateledger_private.condition_holds(condition -> 'members' -> n, call);
      v_result := case when v_needs_every then v_result and v_holds else v_result or v_holds end;
      exit when v_result <> v_needs_every;
    end loop;
    return v_result;
  end if;

  foreach v_value in array case
    -- Most keys are one word in small letters.
    when condition ? 'plain_key' and not call.has_capitals then array[call.payload -> (condition ->> 'key')]
    else gateledger_private.condition_values(condition, call)
  end loop
    v_holds := case
      when v_value is not null then
        gateledger_private.value_holds(condition, v_value, call) <> (condition ? 'negated')
      -- An absent key never helps a rule to match, negated or not.
      when condition -> 'optional' = 'true' then false
    end;
    v_result := case when v_needs_every then v_result and v_holds else v_result or v_holds end;
  end loop;
  return v_result;
end
$$;

comment on function gateledger_private.condition_holds is
  'Whether a compiled condition is true of a call, or null for doubt.';

-- A finding is one thing that a policy says of a call: {"action", "reason"}. A rule's also has its "message" and its
-- "requirement", and one of doubt has the keys that it "doubts" in place of a reason.

create or replace function gateledger_private.default_finding(tool gateledger_private.policy_tools)
returns jsonb
language sql stable
return jsonb_build_object('action', (tool).default_action, 'is_default', true, 'reason', case
  when (tool).name_like is null then 'No rule matched, and the tool''s default is '
  else 'No rule matched, and the default of ' || to_json((tool).name)::text || ' is '
end || (tool).default_action || '.');

comment on function gateledger_private.default_finding is 'What a table says when none of its rules matches.';

create or replace function gateledger_private.keys_finding(others jsonb)
returns jsonb
language plpgsql stable
as $$
begin
  return jsonb_build_object('action', 'review', 'reason', format(
    'The payload has a key that the policy does not list: %s.',
    array_to_string(array(select gateledger_private.quoted(key, 60) from jsonb_object_keys(others) key limit 3),
      ', ')));
end
$$;

comment on function gateledger_private.keys_finding is 'What a table says of the part of a payload outside its keys.';

create or replace function gateledger_private.doubt_finding(rule jsonb, call gateledger_private.policy_call)
returns jsonb
language plpgsql stable
as $$
declare
  v_budget jsonb;
begin
  -- Were a person to approve a call that a rejecting budget cannot count, it would pass whatever its size.
  if rule ->> 'action' = 'reject' then
    select leaf into v_budget
    from gateledger_private.leaves_of(rule) leaf, jsonb_extract_path(call.totals, leaf #>> '{budget,id}') charge
    where leaf ? 'budget' and not leaf ? 'negated' and (
      charge -> 'is_unread' = 'true'
      or coalesce(charge -> 'has_gap', 'true') = 'true' and leaf -> 'optional' is distinct from 'true'
    );
    if found then
      return jsonb_build_object('action', 'reject', 'reason', concat(
        'A rejecting budget could not be evaluated, so the call cannot be counted. It needs, each spelt once: ',
        concat_ws(', and ', 'a number at ' || (v_budget ->> 'key'), 'one value at each of ' || (v_budget ->> 'per')),
        '.'));
    end if;
  end if;

  return jsonb_build_object('action', 'review', 'requirement', rule #> '{finding,requirement}', 'doubts', array(
    select jsonb_build_object('key', coalesce(leaf ->> 'key', leaf ->> 'type'), 'why', case
      when leaf ->> 'type' = 'command' then 'missing, too long, or more than plain words joined by &&, ||, ; or |'
      when leaf ->> 'type' = 'path' then 'missing, or not a plain path from a known folder'
      when leaf ->> 'type' = 'domain' then 'missing, or not one plain URL or e-mail address'
      when leaf ->> 'type' = 'budget' then 'missing, negative or of the wrong type, or a key in per is'
      when leaf ? 'longest' then 'missing, of the wrong type, or too long for this regex'
      else 'missing or of the wrong type'
    end || case when call.has_capitals then ', or its key has a second spelling' else '' end)
    from gateledger_private.leaves_of(rule) leaf
    where not rule ? 'members' or gateledger_private.condition_holds(leaf, call) is null
  ));
end
$$;

comment on function gateledger_private.doubt_finding is
  'What a rule in doubt says: review, and which keys are why. A rejecting budget rejects what it cannot count.';

create or replace function gateledger_private.new_ruling(status text, reason text, message text)
returns gateledger_private.ruling
language sql immutable
return (
  null, status, reason, message, null, status = 'pending_review', '{}', true, true, null, null, null, null, null
)::gateledger_private.ruling;

comment on function gateledger_private.new_ruling is 'An answer, with the settings of a policy that gives none.';

create or replace function gateledger_private.strictest(
  findings jsonb[], tables gateledger_private.policy_tools[], call gateledger_private.policy_call
)
returns gateledger_private.ruling
language plpgsql stable
set plan_cache_mode = force_generic_plan
as $$
declare
  v_ruling gateledger_private.ruling;
  v_action text;
  v_reason text;
  v_message text;
  v_doubts text;
begin
  select string_agg(format('The rules on %s could not be evaluated: the value is %s.', keys, why), ' ' order by why)
  into v_doubts
  from (
    select d.why, string_agg(distinct d.key, ', ')
    from unnest(findings) finding, jsonb_to_recordset(finding -> 'doubts') d (key text, why text) group by d.why
  ) doubts (why, keys);

  select finding ->> 'action', (array_agg(finding ->> 'reason' order by finding ? 'is_default', n)
      filter (where finding ? 'reason'))[1],
    string_agg(distinct finding ->> 'message', ' ')
  into v_action, v_reason, v_message
  from unnest(findings) with ordinality f (finding, n)
  -- A call that is judged again with its secrets gone may well have matched the rule that is now in doubt.
  where not (finding ? 'is_default' and call.marker is not null and v_doubts is not null)
  group by 1 order by array_position(array['reject', 'review', 'allow'], finding ->> 'action') limit 1;

  if v_action is null then
    v_reason := 'The policy does not list this tool, so a person decides.';
  end if;
  v_ruling := gateledger_private.new_ruling(
    case when v_action in ('allow', 'reject') then v_action else 'pending_review' end,
    concat_ws(' ', v_reason, v_doubts), v_message);

  if v_ruling.status = 'pending_review' then
    select jsonb_agg(distinct requirement), coalesce(bool_and(requirement -> 'approvals' = '1'), true)
    into v_ruling.requirements, v_ruling.standing_may_answer
    from (
      select finding -> 'requirement' from unnest(findings) finding union all select t.requirement from unnest(tables) t
    ) needed (requirement)
    where jsonb_typeof(requirement) = 'object';

    v_ruling.standing_may_answer := v_ruling.standing_may_answer and not exists (
      select from unnest(tables) t, unnest(t.rules) rule, gateledger_private.leaves_of(rule) leaf
      where t.budgets <> '[]' and leaf ? 'budget'
        and gateledger_private.condition_holds(leaf - 'negated' || '{"every": false}', call) is not false
    );
  end if;
  return v_ruling;
end
$$;

comment on function gateledger_private.strictest is
  'The strictest of a call''s findings, and who must approve it. With no finding, a person decides.';

create or replace function gateledger_private.evaluate(
  tables gateledger_private.policy_tools[], call gateledger_private.policy_call
)
returns gateledger_private.ruling
language plpgsql stable
as $$
declare
  v_table gateledger_private.policy_tools;
  v_rule jsonb;
  v_holds boolean;
  v_has_match boolean;
  v_findings jsonb[];
begin
  foreach v_table in array tables loop
    v_has_match := false;
    foreach v_rule in array v_table.rules loop
      continue when v_table.default_action is null and v_rule ->> 'action' = 'allow';
      v_holds := gateledger_private.condition_holds(v_rule, call);
      if v_holds then
        v_has_match := true;
        v_findings := v_findings || (v_rule -> 'finding');
      elsif v_holds is null then
        v_findings := v_findings || gateledger_private.doubt_finding(v_rule, call);
      end if;
    end loop;

    -- Only a table's own rules stand in for its default, so that a wider table's review rule softens no rejection.
    if v_table.default_action is not null and not v_has_match then
      v_findings := v_findings || v_table.default_finding;
    end if;

    if call.payload - v_table.keys <> '{}' then
      v_findings := v_findings || gateledger_private.keys_finding(call.payload - v_table.keys);
    end if;
  end loop;

  -- Most calls have one finding, and nothing to weigh it against.
  if cardinality(v_findings) = 1 then
    if v_findings[1] ->> 'action' <> 'review' then
      return gateledger_private.new_ruling(v_findings[1] ->> 'action', v_findings[1] ->> 'reason',
        v_findings[1] ->> 'message');
    elsif v_findings[1] ? 'reason' and v_findings[1] ->> 'requirement' is null
      and cardinality(tables) = 1 and (tables[1]).requirement is null and (tables[1]).budgets = '[]'
    then
      return gateledger_private.new_ruling('pending_review', v_findings[1] ->> 'reason', v_findings[1] ->> 'message');
    end if;
  end if;
  return gateledger_private.strictest(v_findings, tables, call);
end
$$;

comment on function gateledger_private.evaluate is
  'What a tool''s tables say of a call, without their settings. Each rule that matches or is in doubt is a finding.';

create or replace function gateledger_private.is_wider(one text, other text)
returns boolean
language sql immutable
-- The other's own stars are text here, which only a star can match.
return one = '' and other <> ''
  or other like gateledger_private.star_like(one) and one not like gateledger_private.star_like(other) and other <> '';

comment on function gateledger_private.is_wider is
  'Whether one table matches every name that another does, and more. The top, whose name is blank, is the widest.';

create or replace function gateledger_private.matching_tables(
  candidates gateledger_private.policy_tools[], tool_name text
)
returns gateledger_private.policy_tools[]
language plpgsql immutable
-- Or the query would be planned again for each array.
set plan_cache_mode = force_generic_plan
as $$
begin
  return array(
    with matching as (
      select * from unnest(candidates) t where t.name = tool_name or tool_name like t.name_like
    )
    select (
      t.name, t.name_like, t.patterns,
      case when narrower.settings is null then t.default_action end,
      t.default_finding, t.keys, t.rules, t.budgets, t.requirement,
      t.settings - array(
        select jsonb_object_keys(s) from unnest(narrower.settings) s except select 'redact'
      ),
      t.policy_version
    )::gateledger_private.policy_tools
    from matching t, lateral (
      select array_agg(n.settings) from matching n
      where t.name_like is not null and gateledger_private.is_wider(t.name, n.name)
    ) narrower (settings)
    order by t.name_like is not null, t.name collate "C" desc
  );
end
$$;

comment on function gateledger_private.matching_tables is
  'The tables that match a tool. Each loses its default to a narrower one, and the settings that a narrower one gives.';

create or replace function gateledger_private.merged_settings(tables gateledger_private.policy_tools[])
returns jsonb
language plpgsql immutable
-- Or the query would be planned again for each array.
set plan_cache_mode = force_generic_plan
as $$
begin
  return (
    select jsonb_object_agg(key, value) from (
      -- Of tables that only overlap, the shorter time holds, and false before true.
      select distinct on (s.key) s.key, s.value from unnest(tables) t, jsonb_each(t.settings) s order by s.key, s.value
    ) least_of_each
  ) || jsonb_build_object('redact',
    array(select distinct jsonb_array_elements(t.settings -> 'redact') from unnest(tables) t));
end
$$;

comment on function gateledger_private.merged_settings is 'A tool''s settings, from what matching_tables gave.';

create or replace function gateledger_private.tables_in_force(tool_name text)
returns gateledger_private.policy_tools[]
-- Stable, so that all of its statements see one version of the policy.
language plpgsql stable
as $$
declare
  v_table gateledger_private.policy_tools;
  v_tables gateledger_private.policy_tools[];
  v_pattern text;
begin
  select * into v_table from gateledger_private.policy_tools t where t.name = tool_name and t.name_like is null;

  -- For a tool that is listed by name, the matching was done when the policy was applied.
  if found then
    v_tables := array[v_table];
    foreach v_pattern in array v_table.patterns loop
      select * into strict v_table from gateledger_private.policy_tools t where t.name = v_pattern;
      v_table.default_action := null;
      v_tables := v_tables || v_table;
    end loop;
    return v_tables;
  end if;

  v_tables := gateledger_private.matching_tables(array(
    select t from gateledger_private.policy_tools t where t.name_like is not null and tool_name like t.name_like
  ), tool_name);
  v_tables[1].settings := gateledger_private.merged_settings(v_tables);
  return v_tables;
end
$$;

comment on function gateledger_private.tables_in_force is
  'The tables that match a tool, as matching_tables gives them. The first carries the settings of them all.';

create or replace function gateledger_private.judge(
  caller_id text, caller_name text, tool_name text, payload jsonb, locking boolean default true,
  counted boolean default false, marker text default null
)
returns gateledger_private.ruling
language plpgsql volatile
as $$
declare
  v_tables gateledger_private.policy_tools[];
  v_call gateledger_private.policy_call;
  v_charges jsonb;
  v_ruling gateledger_private.ruling;
begin
  if locking then
    perform gateledger_private.share_tool(tool_name);
  end if;

  v_tables := gateledger_private.tables_in_force(tool_name);

  v_call := gateledger_private.new_policy_call(caller_id, caller_name, payload, clock_timestamp(), marker);
  if cardinality(v_tables) > 1 or (v_tables[1]).budgets <> '[]' then
    v_charges := gateledger_private.budget_charges(v_tables, v_call);
  end if;
  if v_charges is not null then
    for n in 0 .. jsonb_array_length(v_charges) - 1 loop
      if locking and v_charges -> n ->> 'tally_id' is not null then
        perform gateledger_private.lock_tally((v_charges -> n ->> 'tally_id')::uuid);
      end if;
    end loop;
    -- A new statement and a new time, to see what was permitted while this call waited.
    v_call.totals := gateledger_private.budget_totals(v_charges, clock_timestamp(), counted);
  end if;

  v_ruling := jsonb_populate_record(gateledger_private.evaluate(v_tables, v_call), (v_tables[1]).settings);
  v_ruling.charges := v_charges;
  return v_ruling;
end
$$;

comment on function gateledger_private.judge is
  'What the policy in force says of a call. With locking, its budgets are held until the transaction ends, and
  charge_budgets must follow if it is permitted. A call that is already counted adds nothing to them. A value that
  holds the marker was redacted, and is in doubt.';
