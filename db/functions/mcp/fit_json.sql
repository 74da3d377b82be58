create or replace function gateledger_private.fit_json(value jsonb, budget integer)
returns jsonb
language plpgsql immutable strict
as $$
declare
  v_fitted jsonb := value;
  v_length integer := budget;
begin
  while length(gateledger_private.structured_text(v_fitted)) > budget and v_length >= 16 loop
    v_fitted := gateledger_private.clip_json(value, v_length);
    v_length := v_length / 2;
  end loop;
  return v_fitted;
end
$$;

comment on function gateledger_private.fit_json is
  'A value of ours, cut no more than it takes to print within a budget.';
