create or replace function gateledger_private.precedents_of(decision_id bigint, max_results integer)
returns jsonb
language plpgsql stable
as $$
begin
  return (
    select gateledger_private.precedents_for(
      gateledger_private.resolve_gate(d.gate), d.payload, null, max_results,
      left_out => coalesce(
        gateledger_private.standing_rating(d.id, null),
        (select c.id from gateledger_private.current_rating(d.gate, d.artifact_url) c)
      )
    )
    from gateledger_private.gate_decisions d where d.id = decision_id
  );
end
$$;

comment on function gateledger_private.precedents_of is 'The precedents of a stored decision, on other artifacts.';
