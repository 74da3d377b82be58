create or replace function gateledger_private.empty_result_warnings(filter gateledger_private.decision_filter)
returns text[]
language plpgsql stable
as $$
declare
  v_where text := coalesce(' of the gate ' || filter.gate, '');
  v_known text[];
  v_warnings text[] := array[]::text[];
begin
  if filter.surface is not null then
    v_known := gateledger_private.known_surfaces(filter.gate);
    if filter.surface <> all (v_known) then
      v_warnings := v_warnings || format('No decision%s has the surface %s. %s',
        v_where, gateledger_private.quoted(filter.surface), gateledger_private.did_you_mean(filter.surface, v_known));
    end if;
  end if;

  if filter.decision is not null then
    v_known := array(
      select distinct d.decision from gateledger_private.decision_tallies d
      where d.decision is not null and coalesce(d.gate = filter.gate, d.gate <> 'tool_call')
    );
    if not exists (select from unnest(v_known) k where gateledger_private.fold(k) = gateledger_private.fold(filter.decision)) then
      v_warnings := v_warnings || format('No decision%s has the verdict %s. %s',
        v_where, gateledger_private.quoted(filter.decision), gateledger_private.did_you_mean(filter.decision, v_known));
    end if;
  end if;
  return v_warnings;
end
$$;

comment on function gateledger_private.empty_result_warnings is 'Names a misspelt surface or verdict, so that a typo never reads as "no precedent".';
