-- Which steps of a call needed a person, and why.

create or replace function gateledger_private.steps_asked(request gateledger_private.approval_requests)
returns jsonb
language plpgsql volatile
as $$
declare
  v_tables gateledger_private.policy_tools[] := gateledger_private.tables_in_force(request.tool_name);
  v_payload jsonb := request.payload;
  v_call gateledger_private.policy_call;
  v_ruling gateledger_private.ruling;
  v_steps jsonb;
begin
  -- Another version's rules did not send it here.
  if request.status <> 'pending_review' or request.withheld = 'payload'
    or (v_tables[1]).policy_version is distinct from request.policy_version
  then
    return '[]'::jsonb;
  end if;
  if request.marker is not null then
    v_payload := gateledger_private.with_plain_words(v_payload, request.marker);
  end if;
  v_call := gateledger_private.read_call(v_tables, request.tool_name, request.principal, request.requested_by,
    v_payload, request.created_at, request.marker, budgets_at => 'infinity');
  v_steps := gateledger_private.explain_steps(v_tables, v_call);

  -- Of several steps, one whose like a person had allowed before was not the reason.
  v_ruling := gateledger_private.judge(v_tables, v_call);
  if cardinality(v_ruling.open_steps) > 1 then
    for n in 1 .. cardinality(v_call.steps) loop
      continue when v_steps -> (n - 1) ->> 'status' = 'allow';
      v_ruling.open_steps := v_call.steps[n:n];
      if exists (
        select from unnest(gateledger_private.approvals_for(request, v_ruling)) s
        where s.approved_at < request.created_at
      ) then
        v_steps := jsonb_set(v_steps, array[(n - 1)::text, 'status'], '"allow"');
      end if;
    end loop;
  end if;

  return coalesce(replace(v_steps::text, translate(request.marker, '[:]', ''), request.marker)::jsonb, v_steps);
end
$$;

comment on function gateledger_private.steps_asked is
  'Each step of a stored call that went to review, as explain_steps gives it. None once the policy has changed.';
