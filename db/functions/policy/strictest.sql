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
