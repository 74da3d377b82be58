create or replace function gateledger_private.original_id(id bigint)
returns bigint
language sql stable
return coalesce((
  select m.original_id
  from gateledger_private.gate_decisions d
  join gateledger_private.decision_marks m
    on (m.surface, m.gate, m.kind, m.source_id) = (d.surface, d.gate, 'replacement', d.id)
  where d.id = original_id.id
), id);

comment on function gateledger_private.original_id is
  'The rating that a rating''s chain of corrections began at. One that corrects nothing is its own.';
