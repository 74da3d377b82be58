create or replace function gateledger.simulate_policy(document jsonb)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_compiled gateledger_private.policy_tools[] := array(select gateledger_private.compile_policy(document));
begin
  -- Each step that meets every row can spill to disk. Only the few rows that are shown are collected.
  return (
    with changed as materialized (
      select * from gateledger_private.replay_requests(v_compiled)
    ), ranked as (
      select c.*, row_number() over (partition by c.tool_name, c.was, c.would_be order by c.request_id desc) as age
      from changed c where c.would_be is not null
    ), objected as materialized (
      select c.request_id, c.reason, v.reviewer, v.action, v.message
      from changed c, lateral (
        select * from gateledger_private.reviews v
        where v.request_id = c.request_id and v.action in ('reject', 'request_changes') order by v.id desc limit 1
      ) v
      where c.would_be = 'allow'
    )
    select jsonb_build_object(
      'requests', (select count(*) from gateledger_private.approval_requests),
      'changed', (select count(would_be) from changed),
      'not_replayed', (select count(*) from changed where would_be is null),
      'changes', array(
        select jsonb_build_object(
          'tool_name', c.tool_name, 'was', c.was, 'would_be', c.would_be, 'count', count(*),
          'latest', jsonb_agg((
            select jsonb_build_object('task_id', r.task_id, 'subject', r.subject, 'reason', c.reason)
            from gateledger_private.approval_requests r where r.id = c.request_id
          ) order by c.age) filter (where c.age <= 3)
        )
        from ranked c group by c.tool_name, c.was, c.would_be order by c.tool_name, c.was, c.would_be
      ),
      'would_allow_rejected_count', (select count(*) from objected),
      'would_allow_rejected', array(
        select to_jsonb(o) - 'request_id' || jsonb_build_object('task_id', r.task_id, 'thread_id', r.thread_id,
          'revision_id', r.revision_id, 'tool_name', r.tool_name, 'subject', r.subject)
        from (select * from objected order by request_id desc limit 1000) o
        join gateledger_private.approval_requests r on r.id = o.request_id
        order by o.request_id
      )
    )
  );
end
$$;

comment on function gateledger.simulate_policy is
  'Replays every past request through a draft policy, in order, with its caller, its time and the draft''s budgets. It
  reports what would change, and each call that the draft would allow although a person rejected it or asked for
  changes. Nothing is stored, but a draft with a budget needs a transaction that may write.

  document: The draft, as for apply_policy.
  returns: The counts requests, changed and not_replayed (too little was stored); changes, by tool and answer, each
    with its latest three; and would_allow_rejected, the latest 1,000 of would_allow_rejected_count.';
