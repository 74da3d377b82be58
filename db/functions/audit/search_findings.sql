create or replace function gateledger_private.search_findings()
returns table (problem text, kind text, id bigint, message text)
language plpgsql stable
set jit = off
as $$
begin
  return query
  with counts as (
    select d.gate, d.surface, d.decision, 1 as n from gateledger_private.gate_decisions d
    union all
    select t.gate, t.surface, t.decision, -t.decisions from gateledger_private.decision_tallies t
  ), marks as (
    select *, 1 as n from gateledger_private.due_marks
    union all
    select *, -1 from gateledger_private.decision_marks
  )
  select 'search_differs', null::text, null::bigint,
    format('%s not agree with the record, which is itself intact. Run: select gateledger.rebuild_search();', part)
  from (values
    ('The totals do', exists (select from counts c group by c.gate, c.surface, c.decision having sum(c.n) <> 0)),
    ('Calibration''s list of notes and corrections does', exists (
      select from marks m
      group by m.gate, m.surface, m.decision_id, m.decision, m.kind, m.source_id, m.received_at, m.original_id
      having sum(m.n) <> 0
    )),
    ('The search index does', gateledger_private.index_differs())
  ) checks (part, differs)
  where differs;
end
$$;

comment on function gateledger_private.search_findings is
  'Where the tables that search and calibration read would hide or miscount a row of the record.';
