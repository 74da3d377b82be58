create or replace view gateledger.outcomes as
select
  o.id, o.gate, o.artifact_url, o.outcome, coalesce(o.occurred_at, o.recorded_at) as occurred_at, o.evidence_url,
  o.recorded_by, o.recorded_via, o.recorded_at,
  (
    select d.id
    from (
      -- The offset keeps the other conditions out, so a plan made for a small table cannot pick their index.
      select d.id, d.gate, d.surface, d.decided_at, d.recorded_at, d.is_retraction
      from gateledger_private.gate_decisions d where d.artifact_url = o.artifact_url offset 0
    ) d
    where d.gate = o.gate and d.is_retraction is null
      -- A gate east of UTC dates a rating tomorrow.
      and (d.decided_at is null or d.decided_at <= occurred.day + (d.recorded_at <= occurred.moment)::integer)
      -- A correction that came after the outcome does not take it away from the rating that led to it.
      and not exists (
        select from gateledger_private.gate_decisions later
        where later.corrects_id = d.id and (later.is_retraction
          or (later.recorded_at <= occurred.moment and (later.decided_at > occurred.day + 1) is not true))
        offset 0
      )
      and not exists (
        select from gateledger_private.superseded s
        join gateledger_private.gate_decisions later on later.id = s.superseded_by
        where (s.surface, s.gate, s.id) = (d.surface, d.gate, d.id) and later.recorded_at <= occurred.moment
        offset 0
      )
    -- decided_at is only a date, so the time of recording says what came first within a day.
    order by
      (d.decided_at = occurred.day and d.recorded_at - occurred.moment between '1 microsecond' and '2 days') is true,
      d.decided_at desc nulls last, d.recorded_at <= occurred.moment desc, d.recorded_at <= o.recorded_at desc,
      d.id desc
    limit 1
  ) as decision_id,
  retraction.id is not null as retracted,
  retraction.recorded_by as retracted_by,
  retraction.recorded_at as retracted_at,
  retraction.reason as retraction_reason
from gateledger_private.outcomes o
cross join lateral (
  select (coalesce(o.occurred_at, o.recorded_at) at time zone 'UTC')::date as day, case
    -- A bare date is stored as midnight, and stands for as much of that day as had passed.
    when (o.occurred_at at time zone 'UTC')::time = '00:00' then least(o.occurred_at + '24 hours', o.recorded_at)
    else coalesce(o.occurred_at, o.recorded_at)
  end as moment
) occurred
left join gateledger_private.outcomes retraction on retraction.retracts_id = o.id
where o.retracts_id is null;

comment on view gateledger.outcomes is
  'What happened to artifacts after they were rated, each with the rating that it counts against, as decision_id.
  Programs report these, so none is a person''s note.';
