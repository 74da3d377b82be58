create or replace view gateledger_private.verdict_counts as
select
  gate, surface,
  max(decision collate "C") as decision,
  (sum(recorded) - sum(corrected))::bigint as standing,
  sum(corrected)::bigint as corrected,
  sum(noted)::bigint as noted,
  sum(notes)::bigint as notes
from (
  select gate, surface, decision, sum(decisions) as recorded, 0 as corrected, 0 as noted, 0 as notes
  from gateledger_private.seen_tallies
  group by gate, surface, decision
  union all
  select gate, surface, decision,
    -count(*) filter (where kind = 'retraction'),
    count(distinct decision_id) filter (where kind = 'correction'),
    count(distinct decision_id) filter (where kind = 'note'),
    count(*) filter (where kind = 'note')
  from (
    select gate, surface, decision, kind, decision_id from gateledger_private.decision_marks where kind <> 'replacement'
    union all
    select gate, surface, decision, 'correction', id from gateledger_private.superseded
  ) marks
  where gate <> 'tool_call' or not gateledger_private.is_hidden(decision_id)
  group by gate, surface, decision
) counts
group by gate, surface, gateledger_private.fold(decision);

comment on view gateledger_private.verdict_counts is
  'For each gate, surface and verdict in any letter case: the decisions that stand, those corrected, and those
  with a note.';
