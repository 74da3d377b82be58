create or replace function gateledger_private.evaluate(tool jsonb, payload jsonb, out status text, out reason text)
language plpgsql stable
as $$
declare
  v_strictness constant text[] := array['allow', 'review', 'reject'];
  v_rule jsonb;
  v_matches boolean;
  v_strictest integer := 0;
  v_doubts text[] := array[]::text[];
begin
  if tool is null then
    status := 'pending_review';
    reason := 'The policy does not list this tool, so a person decides.';
    return;
  end if;

  for n in 1 .. coalesce(jsonb_array_length(tool -> 'rules'), 0) loop
    v_rule := tool -> 'rules' -> (n - 1);
    v_matches := gateledger_private.rule_matches(v_rule, payload);

    if v_matches is null then
      v_doubts := array_remove(v_doubts, v_rule ->> 'key') || (v_rule ->> 'key');
    elsif v_matches and array_position(v_strictness, v_rule ->> 'action') > v_strictest then
      v_strictest := array_position(v_strictness, v_rule ->> 'action');
      reason := format('Rule %s (%s) says %s: %s.', n, v_rule ->> 'type', v_rule ->> 'action',
        gateledger_private.rule_text(v_rule));
    end if;
  end loop;

  if v_strictest = 0 then
    v_strictest := array_position(v_strictness, coalesce(tool ->> 'default', 'review'));
    reason := format('No rule matched, and the tool''s default is %s.', v_strictness[v_strictest]);
  end if;

  if v_doubts <> '{}' then
    reason := concat_ws(' ', case when v_strictest > 1 then reason end,
      format('The rules on %s could not be evaluated: the value is missing or of the wrong type.',
        array_to_string(v_doubts, ', ')));
    v_strictest := greatest(v_strictest, 2);
  end if;
  status := (array['allow', 'pending_review', 'reject'])[v_strictest];
end
$$;

comment on function gateledger_private.evaluate is
  'What one tool''s policy says of a payload. The strictest match wins, and doubt means at least review.';
