-- Reading past calls that needed a person, at a bounded cost, for suggest_rules.

create or replace function gateledger_private.can_have_like(tool_name text)
returns boolean
language sql immutable
return tool_name = 'WebFetch' or gateledger_private.known_tools() -> tool_name ->> 'kind' is not distinct from 'shell';

comment on function gateledger_private.can_have_like is 'Whether a tool runs commands or fetches, on any host.';

create or replace function gateledger_private.readable_requests(ids bigint[], most integer)
returns setof gateledger_private.approval_requests
language plpgsql stable
as $$
declare
  v_request gateledger_private.approval_requests;
  v_sight constant jsonb[] := gateledger_private.current_sight();
  v_room integer := 16384 + 2000 * most;
begin
  for v_request in
    select r.* from unnest(ids) with ordinality i (id, n), lateral (
      select r.* from gateledger_private.approval_requests r
      left join gateledger_private.review_threads t on t.id = r.thread_id
      where r.id = i.id and gateledger_private.sees(v_sight, r.owner, t.requirements) limit 1
    ) r
    order by i.n limit most
  loop
    -- What is not judged may be large, and is left unread.
    v_request.preview := null;
    v_request.payload := case when gateledger_private.can_have_like(v_request.tool_name) then v_request.payload end;
    return next v_request;
    -- Reading a call costs in proportion to its text and to its steps, so long ones shorten the period.
    if v_request.payload is not null then
      v_room := v_room - length(v_request.payload::text)
        - 200 * least(64, regexp_count(coalesce(v_request.payload ->> 'command', ''), E'[;&|<>\n]+'));
      exit when v_room < 0;
    end if;
  end loop;
end
$$;

comment on function gateledger_private.readable_requests is
  'The first of these requests that the reader may see, up to a number and to an amount of text.';

create or replace function gateledger_private.judged_again(
  tables gateledger_private.policy_tools[], request gateledger_private.approval_requests
)
returns gateledger_private.ruling
language sql stable
return gateledger_private.judge(tables,
  gateledger_private.trial_call(tables, (request).tool_name, (request).requested_by, (request).payload,
    (request).created_at));

comment on function gateledger_private.judged_again is 'What a policy says of a past request, with its budgets empty.';

create or replace function gateledger_private.grantable_likes(
  request gateledger_private.approval_requests, out table_name text, out likes gateledger_private.likeness[]
)
language plpgsql stable
as $$
declare
  v_tables gateledger_private.policy_tools[];
  v_ruling gateledger_private.ruling;
begin
  if request.withheld is not null or not gateledger_private.can_have_like(request.tool_name) then
    return;
  end if;
  v_tables := gateledger_private.tables_in_force(request.tool_name);
  v_ruling := gateledger_private.judged_again(v_tables, request);
  -- A rule would take the question from a group or a quorum for good.
  if v_ruling.standing_scope = 'project' and v_ruling.standing_for > 0 and v_ruling.requirements is null then
    -- The narrowest table is there already, and no other replaces its rules.
    table_name := (v_tables[1]).name;
    likes := gateledger_private.likes_of(v_tables, request.tool_name, request.payload, v_ruling);
  end if;
end
$$;

comment on function gateledger_private.grantable_likes is
  'What a person could allow for the whole project, were the call made under the policy in force, and the table in
  which a rule for it belongs.';

create or replace function gateledger_private.likes_objected_to(most integer)
returns setof gateledger_private.likeness
language sql stable
begin atomic
  select objected.*
  from gateledger_private.readable_requests(array(
    select distinct v.request_id from gateledger_private.reviews v
    where v.action in ('reject', 'request_changes', 'withdraw') order by v.request_id desc limit 50000
  ), most) r, unnest(case
    when r.tool_name = 'WebFetch' then array[gateledger_private.fetch_like(r.payload)]
    when gateledger_private.can_have_like(r.tool_name) then array(
      select gateledger_private.command_like(s.command, false)
      from unnest(gateledger_private.steps_of(r.tool_name, r.payload)) s where s.command is not null)
  end) objected
  where objected.kind is not null;
end;

comment on function gateledger_private.likes_objected_to is
  'The like of every step of the latest calls that a person rejected, sent back or withdrew their approval of: nothing
  says which step they minded. These are some of the questions, so the same limit reaches at least as far back.';
