-- What judge needs when a call is not simply allowed: the findings of doubt, and weighing several.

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

create or replace function gateledger_private.default_finding(
  tables gateledger_private.policy_tools[], own gateledger_private.policy_tools, open_step gateledger_private.step
)
returns gateledger_private.finding
language plpgsql stable
as $$
declare
  v_finding gateledger_private.finding := own.default_finding;
  -- Only a plain name is quoted, and none that a policy may have meant to redact.
  v_program text := substring(open_step.command collate "C" from E'^\x02(?:[^\x03=]*/)?([[:alnum:]_.+-]{1,30})\x03');
begin
  if v_program is not null and v_finding.action <> 'allow' and (tables[1]).redact = '{}' then
    v_finding.reason := replace(v_finding.reason, 'No rule matched', 'No rule allows this use of ' || v_program);
  end if;
  return v_finding;
end
$$;

comment on function gateledger_private.default_finding is 'A table''s default, naming the program that no rule allows.';

create or replace function gateledger_private.cut_finding(
  tables gateledger_private.policy_tools[], call gateledger_private.policy_call
)
returns gateledger_private.finding[]
language sql stable
begin atomic
  select array[('reject', 'The call is too large to be shown whole, and only a plain file may be written unseen.',
    null, null, false, null, null)::gateledger_private.finding]
  where (call).tool_name not in ('Write', 'write_file') or exists (
    select from unnest(tables) t, unnest(t.rules) r, unnest(r.conditions) c
    where r.action = 'review' and c.type in ('writes', 'touches', 'path') and not c.is_negated
      and gateledger_private.condition_holds(c, call) is not false
  );
end;

comment on function gateledger_private.cut_finding is
  'Rejects a call of which the hook sent only the start, if a rule wants a person to see what is written there.';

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
declare
  v_finding gateledger_private.finding;
  v_table gateledger_private.policy_tools;
  v_needed jsonb[];
begin
  ruling.is_by_default := true;
  foreach v_finding in array coalesce(findings, '{}') loop
    ruling.is_by_default := ruling.is_by_default and (v_finding.action <> 'review' or v_finding.is_default);
    v_needed := v_needed || v_finding.requirement;
  end loop;
  foreach v_table in array tables loop
    v_needed := v_needed || v_table.requirement;
  end loop;

  ruling.standing_may_answer := true;
  if array_remove(v_needed, null) <> '{}' then
    select jsonb_agg(distinct requirement), bool_and(requirement -> 'approvals' = '1')
    into ruling.requirements, ruling.standing_may_answer
    from unnest(v_needed) requirement where requirement is not null;
  end if;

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
