create or replace function gateledger_private.new_outcome_warning(stored gateledger_private.outcomes)
returns text
language plpgsql stable
as $$
declare
  v_folded text := gateledger_private.fold(stored.outcome);
  v_nearest text;
begin
  -- Only the 500 before it are read, so that the cost does not grow with the ledger.
  select gateledger_private.nearest(v_folded, array_agg(distinct gateledger_private.fold(latest.outcome)))
  into v_nearest
  from (
    select o.gate, o.outcome, o.retracted from gateledger.outcomes o where o.id < stored.id order by o.id desc limit 500
  ) latest
  where latest.gate = stored.gate and not latest.retracted;

  if gateledger_private.edit_distance(v_folded, v_nearest) between 1 and least(length(v_folded) / 4, 2) then
    return format('The outcome %s is new, and close to %s. They are counted apart, so keep to one spelling.',
      gateledger_private.quoted(stored.outcome), gateledger_private.quoted(v_nearest));
  end if;
  return null;
end
$$;

comment on function gateledger_private.new_outcome_warning is
  'A warning when an outcome looks like a typo that would be counted apart.';
