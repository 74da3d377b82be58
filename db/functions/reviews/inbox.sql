create or replace function gateledger_private.open_threads(
  filter gateledger_private.inbox_filter, person gateledger_private.people, how_many bigint, is_grouped boolean
)
returns text[]
language plpgsql stable
-- The look-ups of filters that are not in use would raise the estimate enough to set off compiling.
set jit = off
as $$
declare
  v_turn constant integer := 5;
  v_now timestamptz := statement_timestamp();
begin
  return array(
    with matching as (
      select t.id collate "C", t.principal collate "C", t.expires_at,
        case
          when t.state = 'changes_requested' then 30 + gateledger_private.risk_rank(t.risk_level)
          when t.expires_at > v_now + interval '4 hours' then 20 + gateledger_private.risk_rank(t.risk_level)
          when t.expires_at > v_now + interval '15 minutes' then 10 + gateledger_private.risk_rank(t.risk_level)
          else 0
        end as urgency,
        row_number() over (
          partition by t.call_digest collate "C", t.principal, t.state, t.risk_level order by t.expires_at, t.id
        ) > 1 and t.call_digest is not null as is_repeat
      from gateledger_private.matching_threads(filter, person) t
      where t.state in ('pending_review', 'changes_requested') and t.expires_at > v_now
    )
    select m.id from matching m
    where not (is_grouped and m.is_repeat)
    -- A caller names its own risk and deadline, so by urgency alone it could bury everyone else's threads.
    order by (row_number() over (partition by m.principal order by m.urgency, m.expires_at, m.id) - 1) / v_turn,
      m.urgency, m.expires_at, m.id
    limit how_many
  );
end
$$;

comment on function gateledger_private.open_threads is
  'The ids of the first open threads that match: the five most urgent of each caller, then the next five of each, and
  so on. Urgent are those with 15 minutes left, by deadline; then those with four hours left, by risk; the rest, by
  risk; and last those that wait for their agent. When grouped, the first of identical threads stands for them all.';

create or replace function gateledger_private.closed_threads(
  filter gateledger_private.inbox_filter, person gateledger_private.people, how_many bigint
)
returns text[]
language plpgsql stable
-- The look-ups of filters that are not in use would raise the estimate enough to set off compiling.
set jit = off
as $$
begin
  return array(
    select closed.id from (
      (
        select t.id, t.changed_at from gateledger_private.matching_threads(filter, person) t
        where t.state not in ('pending_review', 'changes_requested')
        order by t.changed_at desc, t.id limit how_many
      )
      union all
      -- Overdue, and not yet swept.
      (
        select t.id, t.expires_at from gateledger_private.matching_threads(filter, person) t
        where t.state in ('pending_review', 'changes_requested') and t.expires_at <= statement_timestamp()
        order by t.expires_at desc, t.id limit how_many
      )
    ) closed (id, closed_at)
    order by closed.closed_at desc, closed.id limit how_many
  );
end
$$;

comment on function gateledger_private.closed_threads is
  'The ids of the matching threads that closed last, latest first.';

create or replace function gateledger_private.inbox(
  filter gateledger_private.inbox_filter, person gateledger_private.people, how_many bigint, is_grouped boolean
)
returns text[]
language sql stable
return case
  when (filter).closed then gateledger_private.closed_threads(filter, person, how_many)
  else gateledger_private.open_threads(filter, person, how_many, is_grouped)
end;

comment on function gateledger_private.inbox is
  'The ids at the start of the inbox, for the pages and for list_reviews. A filter looks through every thread.';
