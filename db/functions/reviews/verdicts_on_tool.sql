create or replace function gateledger_private.verdicts_on_tool(
  thread gateledger_private.review_threads, request gateledger_private.approval_requests
)
returns jsonb
language plpgsql stable
as $$
declare
  v_surface text := gateledger.normalize_surface(request.tool_name);
begin
  -- The tallies hold this thread's own verdict too, once it has one.
  return (
    select jsonb_build_object(
      'surface', v_surface,
      'approved', coalesce(sum(c.decisions) filter (where c.decision = 'approved'), 0)
        - (thread.state = 'approved')::integer,
      'rejected', coalesce(sum(c.decisions) filter (where c.decision = 'rejected'), 0)
        - (thread.state = 'rejected')::integer,
      'similar', gateledger_private.similar_verdicts(request.tool_name, request.subject, thread.id, 3),
      'latest', array(
        select d.payload || jsonb_build_object('id', d.id) from gateledger_private.gate_decisions d
        where d.gate = 'tool_call' and d.surface = v_surface and d.payload ->> 'thread' <> thread.id
        order by d.decided_at desc nulls last, d.id desc limit 5
      )
    )
    from gateledger_private.decision_tallies c where c.gate = 'tool_call' and c.surface = v_surface
  );
end
$$;

comment on function gateledger_private.verdicts_on_tool is
  'How many other calls of a tool people approved and rejected, their verdicts on the three most like this one, and
  their last five.';
