create or replace function gateledger_private.latest_verdicts(gate text, surface text)
returns setof text
language sql stable
begin atomic
  select latest.decision
  from (
    (
      select d.gate, d.decision from gateledger_private.gate_decisions d
      where d.surface = latest_verdicts.surface and d.gate = latest_verdicts.gate
      order by d.decided_at desc nulls last, d.id desc limit 500
    )
    union all
    (
      select d.gate, d.decision from gateledger_private.gate_decisions d
      where d.gate <> 'tool_call'
      order by d.decided_at desc nulls last, d.id desc limit 500
    )
  ) latest
  where latest.gate = latest_verdicts.gate and latest.decision is not null;
end;

comment on function gateledger_private.latest_verdicts is
  'A gate''s verdicts among a surface''s 500 newest decisions, and then among the ledger''s.';
