-- Replaying past requests through a draft policy.

create or replace function gateledger_private.replay_requests(compiled gateledger_private.policy_tools[])
returns table (request_id bigint, tool_name text, was text, would_be text, reason text)
language plpgsql volatile
as $$
declare
  v_simulation constant uuid := gen_random_uuid();
  v_request record;
  v_tables gateledger_private.policy_tools[];
  v_ruling gateledger_private.ruling;
begin
  for v_request in
    select r.id, r.principal, r.requested_by, r.tool_name, r.payload, r.created_at, r.withheld, r.marker,
      -- A standing approval is a person's answer to what policy sent to review.
      case when r.standing_review_id is null then r.status else 'pending_review' end as status
    from gateledger_private.approval_requests r where r.erasure_id is null order by r.id
  loop
    if v_request.tool_name is distinct from tool_name then
      v_tables := gateledger_private.matching_tables(compiled, v_request.tool_name);
      -- Budgets are counted as for real calls, but in tallies that nobody else reads. All of that is undone below.
      v_tables[1].budgets := (
        select array_agg(budget || jsonb_build_object('simulation', v_simulation))
        from unnest((v_tables[1]).budgets) budget);
    end if;
    v_ruling := gateledger_private.judge(v_tables, gateledger_private.read_call(v_tables, v_request.tool_name,
      v_request.principal, v_request.requested_by, v_request.payload, v_request.created_at, v_request.marker,
      budgets_at => v_request.created_at));

    request_id := v_request.id;
    tool_name := v_request.tool_name;
    was := v_request.status;
    reason := v_ruling.reason;
    would_be := case
      when v_request.withheld = 'payload' then null
      when v_request.withheld = 'values' and reason like '%could not be evaluated%' then null
      else v_ruling.status
    end;
    if would_be is distinct from was then
      return next;
    end if;

    continue when v_ruling.charges is null;
    if coalesce(would_be, was) = 'allow' or coalesce(would_be, was) = 'pending_review' and was = 'pending_review'
      and exists (
        select from gateledger_private.permitted_calls c
        where c.request_id = v_request.id and coalesce(c.given_back_at > now(), true)
      )
    then
      perform gateledger_private.charge_budgets(v_ruling.charges, v_request.id, null, v_request.created_at);
    end if;
  end loop;

  -- The rows that were returned outlive the rollback.
  raise no_data_found;
exception when no_data_found then
  return;
end
$$;

comment on function gateledger_private.replay_requests is
  'The past requests that a draft would answer otherwise, in order. would_be is null if too little was stored.';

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
      'erased', (select count(erasure_id) from gateledger_private.approval_requests),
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
  returns: The counts requests, changed, not_replayed (too little was stored) and erased (not replayed either);
    changes, by tool and answer, each with its latest three; and would_allow_rejected, the latest 1,000 of
    would_allow_rejected_count.';
