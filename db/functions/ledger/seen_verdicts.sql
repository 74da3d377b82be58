-- The ledger without the verdicts on calls that the caller does not see.

create or replace view gateledger_private.seen_tallies as
select t.gate, t.surface, t.decision, t.decisions, gateledger_private.audience(t.owner, t.requirements) as audience
from gateledger_private.decision_tallies t
where gateledger_private.sees((select gateledger_private.current_sight()), t.owner, t.requirements);

comment on view gateledger_private.seen_tallies is 'The tallies that the caller sees, for counts and hints.';

create or replace function gateledger_private.is_hidden(decision_id bigint)
returns boolean
language plpgsql stable
as $$
begin
  return exists (
    select from gateledger_private.gate_decisions d
    where d.id = decision_id
      and not gateledger_private.sees(gateledger_private.current_sight(), d.owner, d.requirements)
  );
end
$$;

comment on function gateledger_private.is_hidden is 'Whether a decision is a verdict on a call that is out of sight.';

create or replace function gateledger_private.verdict_audiences()
returns bigint[]
language plpgsql stable
as $$
declare
  v_sight jsonb[] := gateledger_private.current_sight();
begin
  return (
    select case when not bool_and(seen) then coalesce(array_agg(distinct audience) filter (where seen), '{}') end
    from gateledger_private.decision_tallies t, gateledger_private.sees(v_sight, t.owner, t.requirements) seen,
      gateledger_private.audience(t.owner, t.requirements) audience
    where t.gate = 'tool_call'
  );
end
$$;

comment on function gateledger_private.verdict_audiences is
  'The audiences whose verdicts the caller sees, or null when no verdict is hidden.';

create or replace function gateledger_private.latest_seen_verdicts(surface text, how_many integer)
returns bigint[]
language plpgsql stable
as $$
begin
  return array(
    select latest.id
    from (
      select distinct t.audience from gateledger_private.seen_tallies t
      where t.gate = 'tool_call' and t.surface = latest_seen_verdicts.surface
    ) seen, lateral (
      select d.id from gateledger_private.gate_decisions d
      where d.gate = 'tool_call' and gateledger_private.audience(d.owner, d.requirements) = seen.audience
        and d.surface = latest_seen_verdicts.surface and d.corrects_id is null
      order by d.id + 0 desc limit how_many
    ) latest
    order by latest.id desc limit how_many
  );
end
$$;

comment on function gateledger_private.latest_seen_verdicts is
  'The ids of the last approvals and rejections of a tool''s calls that the caller sees, latest first.';

-- With a plain id, the planner could take the order from the primary key, and read every hidden row on the way.
create index if not exists gate_decisions_audience on gateledger_private.gate_decisions
  (gateledger_private.audience(owner, requirements), surface, (id + 0)) where gate = 'tool_call';
