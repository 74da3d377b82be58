create or replace function gateledger_private.second_correction_warning(corrects_id bigint, id bigint)
returns text
language plpgsql stable strict
-- The plan is kept, and must still suit when the ledger has grown from nothing.
set enable_seqscan = off
set jit = off
as $$
declare
  v_first record;
begin
  select d.id, d.is_retraction into v_first from gateledger_private.gate_decisions d
  where d.corrects_id = second_correction_warning.corrects_id order by d.id limit 1;

  if v_first.id = second_correction_warning.id then
    return null;
  elsif v_first.is_retraction then
    return format('Decision %s was already retracted, by decision %s.', corrects_id, v_first.id);
  end if;
  return format('Decision %s was already corrected, by decision %s. Its newest correction is the one that stands.',
    corrects_id, v_first.id);
end
$$;

comment on function gateledger_private.second_correction_warning is
  'A warning when a decision is not the first to correct or retract another.';
