create or replace function gateledger_private.matching_threads(
  filter gateledger_private.inbox_filter, person gateledger_private.people, reach bigint
)
returns text[]
language plpgsql stable
as $$
declare
  v_groups text[] := gateledger_private.person_groups(person.id);
  v_text text := gateledger_private.fold(filter.query);
  -- The same text as it is written inside a JSON string, where a quote has a backslash.
  v_escaped text := substr(left(to_jsonb(v_text)::text, -1), 2);
begin
  return array(
    select (array_agg(t.id order by t.ordinality))[1]
    from gateledger_private.listed_threads(filter.closed, reach) with ordinality t
    where (filter.risk is null or t.risk_level = filter.risk)
      and (not filter.mine or (
        t.state = 'pending_review' and gateledger_private.may_answer(t.requirements, v_groups)
        and not exists (
          select from gateledger_private.reviews v
          where v.request_id = t.request_id and v.action = 'vote' and v.reviewer = person.name
            and v.reviewer = any (gateledger_private.voters(t.request_id, t.requirements))
          offset 0
        )
      ))
      and ((filter.tool is null and filter.agent is null and v_text is null) or exists (
        select from gateledger_private.approval_requests r
        where r.id = t.request_id
          and (filter.tool is null or gateledger_private.fold(r.tool_name) = gateledger_private.fold(filter.tool))
          and (filter.agent is null or gateledger_private.fold(r.requested_by) = gateledger_private.fold(filter.agent))
          and (
            v_text is null
            or strpos(gateledger_private.fold(concat_ws(' ', t.id, r.task_id, r.tool_name, r.subject)), v_text) > 0
            or strpos(gateledger_private.fold(r.payload::text), v_escaped) > 0
          )
        -- An offset keeps each of these a look-up for one thread, and never a hash of the whole table.
        offset 0
      ))
    group by t.principal, t.state, t.risk_level,
      case when filter.closed then t.id else coalesce(t.call_digest, t.id) end
    order by min(t.ordinality)
  );
end
$$;

comment on function gateledger_private.matching_threads is
  'The ids of the threads that match, in order, among the first so many listed. Of identical open ones, the first.';
