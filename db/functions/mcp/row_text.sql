create or replace function gateledger_private.row_text(item jsonb)
returns text
language sql stable strict
return case
  when item ? 'gate_decision'
  then gateledger_private.decision_text(item -> 'gate_decision') || e'\n' || gateledger_private.note_text(item)
  else gateledger_private.decision_text(item)
end;

comment on function gateledger_private.row_text is
  'A row of a list for a model: a decision, or a note under its decision.';
