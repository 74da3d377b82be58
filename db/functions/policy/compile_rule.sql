create or replace function gateledger_private.requirement_of(place text, given jsonb)
returns jsonb
language plpgsql stable
as $$
declare
  v_group text := gateledger_private.name_key(gateledger_private.trimmed(given ->> 'reviewers'));
  v_approvals integer := coalesce((given -> 'approvals')::integer, 1);
begin
  if given ? 'reviewers' and v_group is null then
    perform gateledger_private.policy_fault(place, 'reviewers is blank', 'Name a group.');
  elsif v_approvals > 100 then
    perform gateledger_private.policy_fault(place, format('approvals is %s', v_approvals), 'The limit is 100.');
  end if;
  return case when v_group is not null or v_approvals > 1 then
    jsonb_build_object('reviewers', v_group, 'approvals', v_approvals)
  end;
end
$$;

comment on function gateledger_private.requirement_of is
  'Who must approve under a rule or a table, or null when any one person will do.';

create or replace function gateledger_private.compile_rule(place text, rule jsonb, n bigint, tool_name text)
returns jsonb
language plpgsql stable
as $$
declare
  v_fields constant jsonb := '{
    "action": ["allow", "review", "reject"], "message": "string", "reviewers": "string", "approvals": "count"
  }'::jsonb;
  v_action text := rule ->> 'action';
  v_compiled jsonb;
begin
  perform gateledger_private.check_condition(place, rule, v_fields);
  if v_action is null then
    perform gateledger_private.policy_fault(place, 'the field action is missing', 'Add it.');
  elsif v_action <> 'review' and rule ?| array['reviewers', 'approvals'] then
    perform gateledger_private.policy_fault(place, format('a rule that says %s has no reviewers', v_action),
      'Put reviewers and approvals on a review rule, or on the tool.');
  elsif length(rule ->> 'message') > 1000 then
    perform gateledger_private.policy_fault(place, 'the message has more than 1,000 characters', 'Shorten it.');
  end if;

  v_compiled := gateledger_private.compile_condition(place, rule - array(select jsonb_object_keys(v_fields)),
    tool_name, v_action = 'allow');
  return v_compiled || jsonb_build_object('action', v_action, 'finding', jsonb_build_object(
    'action', v_action,
    'reason', format('Rule %s%s (%s) says %s: %s.', n,
      case when tool_name like '%*%' then ' of ' || to_json(tool_name)::text end,
      coalesce(rule ->> 'type', (select min(name) from unnest(array['all', 'any', 'not']) name where rule ? name)),
      v_action,
      case when rule ? 'type' then gateledger_private.condition_text(rule)
        else gateledger_private.clip(gateledger_private.condition_text(rule), 500) end),
    'message', rule -> 'message',
    'requirement', gateledger_private.requirement_of(place, rule)));
end
$$;

comment on function gateledger_private.compile_rule is
  'A rule as its compiled condition, with its action and the finding that a match gives.';
