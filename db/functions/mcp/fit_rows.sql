create or replace function gateledger_private.fit_rows(items jsonb, budget integer)
returns jsonb
language plpgsql immutable strict
as $$
declare
  v_item jsonb;
  v_left integer := budget;
  v_kept jsonb[] := array[]::jsonb[];
begin
  for v_item in select jsonb_array_elements(items) loop
    -- One long row is shortened, so that it leaves room for others.
    v_item := gateledger_private.fit_json(v_item, case jsonb_array_length(items)
      when 1 then budget
      else budget / 2
    end - 2);
    v_left := v_left - length(gateledger_private.structured_text(v_item)) - 2;
    exit when v_left < 0;
    v_kept := v_kept || v_item;
  end loop;
  return to_jsonb(v_kept);
end
$$;

comment on function gateledger_private.fit_rows is 'The first rows of a list, as many as print within a budget.';
