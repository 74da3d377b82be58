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
