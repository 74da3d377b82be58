create or replace function gateledger_private.explain_call(
  tables gateledger_private.policy_tools[], call gateledger_private.policy_call
)
returns jsonb
language plpgsql stable
as $$
declare
  v_ruling gateledger_private.ruling := gateledger_private.evaluate(tables, call);
begin
  return jsonb_build_object(
    'status', v_ruling.status, 'reason', v_ruling.reason, 'message', v_ruling.message,
    'requirements', v_ruling.requirements,
    'rules', array(
      select jsonb_build_object('table', t.name, 'rule', r.rule #> '{finding,reason}', 'result', case
        when t.default_action is null and r.rule ->> 'action' = 'allow' then 'replaced'
        else coalesce(gateledger_private.condition_holds(r.rule, call)::text, 'doubt')
      end)
      from unnest(tables) with ordinality t, unnest(t.rules) with ordinality r (rule, n) order by t.ordinality, r.n
    ));
end
$$;

comment on function gateledger_private.explain_call is 'The answer to a call, and what each rule made of it.';
