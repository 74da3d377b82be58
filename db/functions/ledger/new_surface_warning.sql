create or replace function gateledger_private.new_surface_warning(surface text)
returns text
language plpgsql stable
-- The plan is kept, and must still suit when the ledger has grown from nothing.
set enable_seqscan = off
set jit = off
as $$
declare
  v_nearest text;
begin
  if exists (
    select from gateledger_private.gate_decisions d
    where d.surface = new_surface_warning.surface and d.gate <> 'tool_call'
  ) then
    return null;
  end if;

  v_nearest := gateledger_private.nearest(surface, gateledger_private.surfaces_around(surface));
  if gateledger_private.edit_distance(surface, v_nearest) <= least(length(surface) / 2, 2 + length(surface) / 12) then
    return format('The surface %s is new, and close to %s. If you meant that one, record a correction under it.',
      gateledger_private.quoted(surface, 200), gateledger_private.quoted(v_nearest, 200));
  end if;
  return null;
end
$$;

comment on function gateledger_private.new_surface_warning is
  'A warning when a surface looks like a typo that would found its own history.';
