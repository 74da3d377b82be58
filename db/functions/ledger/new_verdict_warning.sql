create or replace function gateledger_private.new_verdict_warning(gate text, surface text, verdict text)
returns text
language plpgsql stable strict
-- The plan is kept, and must still suit when the ledger has grown: the newest rows come straight off an index.
set enable_sort = off
set jit = off
as $$
declare
  v_folded text := gateledger_private.fold(verdict);
  v_nearest text;
begin
  if exists (select from gateledger_private.latest_verdicts(gate, surface) known where known = verdict) then
    return null;
  end if;

  v_nearest := gateledger_private.nearest(verdict,
    array(select known from gateledger_private.latest_verdicts(gate, surface) known group by known));
  if gateledger_private.edit_distance(v_folded, gateledger_private.fold(v_nearest))
    between 1 and least(length(verdict) / 4, 2)
  then
    return format('The verdict %s is new, and close to %s. If you meant that one, record a correction with it.',
      gateledger_private.quoted(verdict, 200), gateledger_private.quoted(v_nearest, 200));
  end if;
  return null;
end
$$;

comment on function gateledger_private.new_verdict_warning is
  'A warning when a verdict looks like a typo that would be counted apart.';
