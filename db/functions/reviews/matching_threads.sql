create or replace function gateledger_private.matching_threads(
  filter gateledger_private.inbox_filter, person gateledger_private.people
)
returns setof gateledger_private.review_threads
-- Plain SQL, so that it is planned as part of its caller's query, with that query's index and limit.
language sql stable
begin atomic
  select t.* from gateledger_private.review_threads t
  where ((filter).risk is null or t.risk_level = (filter).risk)
    and ((filter).mine is not true or (
      t.state = 'pending_review'
      and gateledger_private.may_answer(t.requirements, (select gateledger_private.person_groups((person).id)))
      and not exists (
        select from gateledger_private.reviews v
        where v.request_id = t.request_id and v.action = 'vote' and v.reviewer = (person).name
          and v.reviewer = any (gateledger_private.voters(t.request_id, t.requirements))
        offset 0
      )
    ))
    and (coalesce((filter).tool, (filter).agent, (filter).query) is null or exists (
      select from gateledger_private.approval_requests r, gateledger_private.fold((filter).query) sought
      where r.id = t.request_id
        and ((filter).tool is null or gateledger_private.fold(r.tool_name) = gateledger_private.fold((filter).tool))
        and (
          (filter).agent is null or gateledger_private.fold(r.requested_by) = gateledger_private.fold((filter).agent)
        )
        and (
          sought is null
          or strpos(gateledger_private.fold(concat_ws(' ', t.id, r.task_id, r.tool_name, r.subject)), sought) > 0
          -- The same text as it is written inside a JSON string, where a quote has a backslash.
          or strpos(gateledger_private.fold(r.payload::text), substr(left(to_jsonb(sought)::text, -1), 2)) > 0
        )
      -- An offset keeps each of these a look-up for one thread, and never a hash of the whole table.
      offset 0
    ));
end;

comment on function gateledger_private.matching_threads is
  'The threads, open or closed, that pass the inbox''s filters.';
