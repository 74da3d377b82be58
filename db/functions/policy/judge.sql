-- What a policy says of a call. Each rule that matches or is in doubt is a finding, and the strictest wins.

create or replace function gateledger_private.doubt_findings(
  rule gateledger_private.rule, call gateledger_private.policy_call
)
returns gateledger_private.finding[]
language plpgsql stable
as $$
declare
  v_condition gateledger_private.condition;
  v_charge gateledger_private.charge;
  v_findings gateledger_private.finding[];
begin
  foreach v_condition in array rule.conditions loop
    continue when v_condition.members is not null;

    -- Were a person to approve a call that a rejecting budget cannot count, it would pass whatever its size.
    if v_condition.type = 'budget' and rule.action = 'reject' and not v_condition.is_negated then
      v_charge := gateledger_private.charge_to(v_condition.budget, call.charges);
      if v_charge.is_unread or coalesce(v_charge.has_gap, true) and not v_condition.is_optional then
        return array[('reject', concat(
          'A rejecting budget could not be evaluated, so the call cannot be counted. It needs, each spelt once: ',
          concat_ws(', and ', 'a number at ' || v_condition.key,
            'one value at each of ' || to_jsonb(v_condition.texts)::text),
          '.'), null, null, false, null, null)::gateledger_private.finding];
      end if;
    end if;

    continue when gateledger_private.condition_holds(v_condition, call) is not null;
    v_findings := v_findings || ('review', null, null, (rule.finding).requirement, false,
      coalesce(v_condition.key, v_condition.type), gateledger_private.doubt_of(v_condition, call)
    )::gateledger_private.finding;
  end loop;
  return v_findings;
end
$$;

comment on function gateledger_private.doubt_findings is
  'What a rule in doubt says: review, and which keys are why. A rejecting budget rejects what it cannot count.';

create or replace function gateledger_private.strictest(findings gateledger_private.finding[], is_redacted boolean)
returns gateledger_private.finding
language plpgsql stable
as $$
declare
  v_strictest gateledger_private.finding;
  v_doubts text;
begin
  select string_agg(format('The rules on %s could not be evaluated: %s.', keys, doubt), ' ' order by doubt)
  into v_doubts
  from (
    select f.doubt, string_agg(distinct f.doubted_key, ', ') as keys from unnest(findings) f
    where f.doubt is not null group by f.doubt
  ) doubts;

  select f.action,
    concat_ws(' ',
      (array_agg(f.reason order by f.is_default, f.ordinality) filter (where f.reason is not null))[1], v_doubts),
    string_agg(distinct f.message, ' ')
  into v_strictest.action, v_strictest.reason, v_strictest.message
  from unnest(findings) with ordinality f
  -- A call that is judged again with its secrets gone may well have matched the rule that is now in doubt.
  where not (f.is_default and is_redacted and v_doubts is not null)
  group by f.action order by array_position(array['reject', 'review', 'allow'], f.action) limit 1;

  if not found then
    v_strictest.action := 'review';
    v_strictest.reason := 'The policy does not list this tool, so a person decides.';
  end if;
  return v_strictest;
end
$$;

comment on function gateledger_private.strictest is 'A call''s findings as one. With no finding, a person decides.';

create or replace function gateledger_private.with_approvers(
  ruling gateledger_private.ruling, findings gateledger_private.finding[], tables gateledger_private.policy_tools[],
  call gateledger_private.policy_call
)
returns gateledger_private.ruling
language plpgsql stable
as $$
begin
  select jsonb_agg(distinct requirement), coalesce(bool_and(requirement -> 'approvals' = '1'), true)
  into ruling.requirements, ruling.standing_may_answer
  from (select f.requirement from unnest(findings) f union all select t.requirement from unnest(tables) t) needed
  where requirement is not null;

  -- A standing approval never answers a call that may be over a budget.
  if ruling.standing_may_answer and (tables[1]).budgets is not null then
    ruling.standing_may_answer := not exists (
      select from unnest(tables) t, unnest(t.rules) r, unnest(r.conditions) c,
        gateledger_private.charge_to(c.budget, call.charges) charge
      where c.type = 'budget'
        and (charge.total > c.high or charge.is_in_doubt or coalesce(charge.has_gap, true) and not c.is_optional)
    );
  end if;
  return ruling;
end
$$;

comment on function gateledger_private.with_approvers is 'A ruling for review, with who must approve the call.';

create or replace function gateledger_private.judge(
  tables gateledger_private.policy_tools[], call gateledger_private.policy_call
)
returns gateledger_private.ruling
language plpgsql stable
as $$
declare
  v_tool gateledger_private.policy_tools := tables[1];
  v_table gateledger_private.policy_tools;
  v_rule gateledger_private.rule;
  v_is_replaced boolean;
  v_has_match boolean;
  v_holds boolean;
  v_findings gateledger_private.finding[];
  v_finding gateledger_private.finding;
  v_ruling gateledger_private.ruling;
begin
  foreach v_table in array tables loop
    v_is_replaced := v_table.name = '' or v_table.name = any (v_tool.replaces);
    v_has_match := false;

    foreach v_rule in array v_table.rules loop
      continue when v_is_replaced and v_rule.action = 'allow';
      v_holds := gateledger_private.rule_holds(v_rule.conditions, call);
      if v_holds then
        v_has_match := true;
        v_findings := v_findings || v_rule.finding;
      elsif v_holds is null then
        v_findings := v_findings || gateledger_private.doubt_findings(v_rule, call);
      end if;
    end loop;

    -- Only a table's own rules stand in for its default, so that a wider table's review rule softens no rejection.
    if not (v_is_replaced or v_has_match) then
      v_findings := v_findings || v_table.default_finding;
    end if;

    if call.payload - v_table.keys <> '{}' then
      v_findings := v_findings || ('review', format('The payload has a key that the policy does not list: %s.',
        array_to_string(array(
          select gateledger_private.quoted(key, 60) from jsonb_object_keys(call.payload - v_table.keys) key limit 3
        ), ', ')), null, null, false, null, null)::gateledger_private.finding;
    end if;
  end loop;

  -- Most calls have one finding, and nothing to weigh it against.
  v_finding := v_findings[1];
  if cardinality(v_findings) > 1 or v_finding.reason is null then
    v_finding := gateledger_private.strictest(v_findings, call.marker is not null);
  end if;

  v_ruling := (
    v_tool.policy_version, v_finding.action, v_finding.reason, v_finding.message, null, false, null, call.charges,
    v_tool.redact, v_tool.redact_secrets, v_tool.keep_payload, v_tool.standing_for, v_tool.token_expires_in,
    v_tool.thread_expires_in, v_tool.max_open_threads
  )::gateledger_private.ruling;
  if v_finding.action in ('allow', 'reject') then
    return v_ruling;
  end if;
  v_ruling.status := 'pending_review';
  return gateledger_private.with_approvers(v_ruling, v_findings, tables, call);
end
$$;

comment on function gateledger_private.judge is
  'What the tables that match a tool say of a call, as read_call gives it. It reads no table and takes no lock.';
