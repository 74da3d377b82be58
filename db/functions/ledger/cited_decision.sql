create or replace function gateledger_private.cited_decision(argument text, id bigint)
returns gateledger_private.gate_decisions
language plpgsql stable
as $$
declare
  v_cited gateledger_private.gate_decisions;
begin
  select * into v_cited from gateledger_private.gate_decisions d where d.id = cited_decision.id;
  if not found then
    perform gateledger_private.fail('invalid_correction',
      format('%s is %s, and there is no such decision.', argument, id), 'Search for the decision to get its id.');
  elsif v_cited.is_retraction then
    perform gateledger_private.fail('invalid_correction',
      format('%s is %s, which is a retraction and rates nothing.', argument, id),
      'To bring a retracted rating back, record it again.');
  end if;
  -- Before any other refusal can quote a person's review.
  perform gateledger_private.writable_gate(v_cited.gate);
  return v_cited;
end
$$;

comment on function gateledger_private.cited_decision is 'The rating that a correction or retraction cites.';
