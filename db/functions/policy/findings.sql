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
