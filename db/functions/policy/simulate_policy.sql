create or replace function gateledger.simulate_policy(document jsonb)
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.check_policy(document);

  return (
    with replayed as (
      select r.id, r.task_id, r.thread_id, r.revision_id, r.tool_name, r.subject, r.status as was,
        e.status as would_be, e.reason
      from gateledger_private.approval_requests r,
        gateledger_private.evaluate(document #> array['tools', r.tool_name], r.payload) e
    ), changed as (
      select * from replayed where was <> would_be
    )
    select jsonb_build_object(
      'requests', (select count(*) from replayed),
      'changed', (select count(*) from changed),
      'changes', array(
        select jsonb_build_object(
          'tool_name', tool_name, 'was', was, 'would_be', would_be, 'count', count(*),
          'latest', (array_agg(jsonb_build_object('task_id', task_id, 'subject', subject, 'reason', reason)
            order by id desc))[:3]
        )
        from changed group by tool_name, was, would_be order by tool_name, was, would_be
      ),
      'would_allow_rejected', array(
        select to_jsonb(c) - '{id,was,would_be}'::text[]
          || jsonb_build_object('reviewer', v.reviewer, 'action', v.action, 'message', v.message)
        from changed c, lateral (
          select * from gateledger_private.reviews v
          where v.request_id = c.id and v.action in ('reject', 'request_changes') order by v.id desc limit 1
        ) v
        where c.would_be = 'allow' order by c.id
      )
    )
  );
end
$$;

comment on function gateledger.simulate_policy is
  'Replays every past request through a draft policy. It reports what would change, and each call that the draft
  would allow although a person rejected it or asked for changes.

  document: The draft, as for apply_policy.
  returns: The counts requests and changed; changes, by tool and answer, each with its latest three; and
    would_allow_rejected.';
