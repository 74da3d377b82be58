-- What a policy says of a call. Each rule that matches or is in doubt is a finding, and the strictest wins.

create or replace function gateledger_private.judge_steps(
  own gateledger_private.policy_tools, tables gateledger_private.policy_tools[], call gateledger_private.policy_call,
  out findings gateledger_private.finding[], out open_steps gateledger_private.step[]
)
language plpgsql stable
as $$
declare
  v_table gateledger_private.policy_tools;
  v_rule gateledger_private.rule;
  v_rules gateledger_private.rule[] := '{}'::gateledger_private.rule[];
  v_holds boolean;
  v_doubts gateledger_private.finding[];
begin
  foreach v_table in array tables loop
    foreach v_rule in array v_table.step_rules loop
      if v_table.name = own.name or v_rule.is_shared and (own.default_finding).action <> 'reject' then
        v_rules := v_rules || v_rule;
      end if;
    end loop;
  end loop;

  <<each_step>>
  for n in 1 .. cardinality(call.steps) loop
    call.focus := n;
    v_doubts := null;
    foreach v_rule in array v_rules loop
      v_holds := gateledger_private.rule_holds(v_rule.conditions, call);
      if v_holds then
        findings := array_remove(findings, v_rule.finding) || v_rule.finding;
        continue each_step;
      elsif v_holds is null then
        v_doubts := v_doubts || gateledger_private.doubt_findings(v_rule, call);
      end if;
    end loop;
    findings := findings || v_doubts;
    open_steps := open_steps || call.steps[n];
  end loop;
end
$$;

comment on function gateledger_private.judge_steps is
  'Asks of each step whether some rule allows it: one of this table''s, or any table''s on reads and writes.';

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
  v_steps record;
  v_open_steps gateledger_private.step[];
  v_findings gateledger_private.finding[];
  v_finding gateledger_private.finding;
  v_ruling gateledger_private.ruling;
begin
  foreach v_table in array tables loop
    v_is_replaced := v_table.name = '' or v_table.name = any (v_tool.replaces);
    v_has_match := false;

    foreach v_rule in array v_table.rules loop
      continue when v_rule.action = 'allow' and (v_is_replaced or v_rule.is_about_steps and call.steps is not null);
      v_holds := gateledger_private.rule_holds(v_rule.conditions, call);
      if v_holds then
        v_has_match := true;
        v_findings := v_findings || v_rule.finding;
      elsif v_holds is null then
        v_findings := v_findings || gateledger_private.doubt_findings(v_rule, call);
      end if;
    end loop;

    if call.steps is not null and not v_is_replaced then
      v_steps := gateledger_private.judge_steps(v_table, tables, call);
      v_findings := v_findings || v_steps.findings;
      v_has_match := v_has_match or v_steps.open_steps is null;
      v_open_steps := v_open_steps || case when not v_has_match then v_steps.open_steps end;
    end if;

    -- Only a table's own rules stand in for its default, so that a wider table's review rule softens no rejection.
    if not (v_is_replaced or v_has_match) then
      v_findings := v_findings || case when v_open_steps is null then v_table.default_finding
        else gateledger_private.default_finding(tables, v_table, v_open_steps[1]) end;
    end if;

    if call.payload - v_table.keys <> '{}' then
      v_findings := v_findings || ('review', format('The payload has a key that the policy does not list: %s.',
        array_to_string(array(
          select gateledger_private.quoted(key, 60) from jsonb_object_keys(call.payload - v_table.keys) key limit 3
        ), ', ')), null, null, false, null, null)::gateledger_private.finding;
    end if;
  end loop;

  if call.payload ? 'host_cut' then
    v_findings := v_findings || gateledger_private.cut_finding(tables, call);
  end if;

  -- Most calls have one finding, and nothing to weigh it against.
  v_finding := v_findings[1];
  if cardinality(v_findings) > 1 or v_finding.reason is null then
    v_finding := gateledger_private.strictest(v_findings, call.marker is not null);
  end if;

  v_ruling := (
    v_tool.policy_version, v_finding.action, v_finding.reason, v_finding.message, null, false, null, false,
    v_open_steps, call.charges, v_tool.redact, v_tool.redact_secrets, v_tool.keep_payload, v_tool.standing_for,
    v_tool.standing_scope, v_tool.token_expires_in, v_tool.thread_expires_in, v_tool.max_open_threads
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
