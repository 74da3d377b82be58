create or replace function gateledger_private.parse_verdicts(value text)
returns text[]
language plpgsql stable strict
as $$
declare
  v_verdicts jsonb := case
    when starts_with(value, '[') then gateledger_private.parse_json('decision_not', value)
    else jsonb_build_array(value)
  end;
begin
  if jsonb_array_length(v_verdicts) > 20 then
    perform gateledger_private.fail('invalid_filter',
      format('decision_not has %s verdicts, and the limit is 20.', jsonb_array_length(v_verdicts)), 'Give fewer.');
  end if;
  return array(
    select gateledger_private.fold(verdict) from jsonb_array_elements_text(v_verdicts) verdict where verdict is not null
  );
end
$$;

comment on function gateledger_private.parse_verdicts is 'One verdict or a JSON array of them, folded.';
