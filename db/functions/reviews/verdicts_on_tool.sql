create or replace function gateledger_private.verdicts_on_tool(
  thread gateledger_private.review_threads, request gateledger_private.approval_requests
)
returns jsonb
language plpgsql stable
as $$
declare
  v_surface text := gateledger.normalize_surface(request.tool_name);
  -- Not from the tallies: the ledger has no row for a withdrawal that was made under schema version 2.
  v_withdrawn bigint := (
    select count(*) from gateledger_private.reviews w, lateral (
      select r.tool_name from gateledger_private.approval_requests r where r.id = w.request_id offset 0
    ) r
    where w.action = 'withdraw' and w.request_id <> request.id and gateledger.normalize_surface(r.tool_name) = v_surface
  );
begin
  -- The tallies hold this thread's own verdict too, once it has one.
  return (
    select jsonb_build_object(
      'surface', v_surface,
      'approved', coalesce(sum(c.decisions) filter (where c.decision = 'approved'), 0)
        - (thread.state = 'approved')::integer - v_withdrawn,
      'rejected', coalesce(sum(c.decisions) filter (where c.decision = 'rejected'), 0)
        - (thread.state = 'rejected')::integer,
      'withdrawn', v_withdrawn,
      'similar', gateledger_private.similar_verdicts(request.tool_name, request.subject, thread.id, 3),
      'latest', array(
        select gateledger_private.verdict_json(latest.id) from (
          select d.id from gateledger_private.gate_decisions d
          where d.gate = 'tool_call' and d.surface = v_surface and d.payload ->> 'thread' <> thread.id
            and d.corrects_id is null
          order by d.decided_at desc nulls last, d.id desc limit 5
        ) latest
      )
    )
    from gateledger_private.decision_tallies c where c.gate = 'tool_call' and c.surface = v_surface
  );
end
$$;

comment on function gateledger_private.verdicts_on_tool is
  'How many other calls of a tool people approved, rejected and withdrew, their verdicts on the three most like this
  one, and their last five.';
