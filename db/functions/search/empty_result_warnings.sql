create or replace function gateledger_private.empty_result_warnings(filter gateledger_private.decision_filter)
returns text[]
language plpgsql stable
as $$
declare
  v_where text := coalesce(' of the gate ' || filter.gate, '');
  v_known text[];
  v_artifact text;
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
      where d.decision is not null and (d.gate = filter.gate or (filter.gate is null and d.gate <> 'tool_call'))
    );
    if not exists (select from unnest(v_known) k
      where gateledger_private.fold(k) = gateledger_private.fold(filter.decision))
    then
      v_warnings := v_warnings || format('No decision%s has the verdict %s. %s',
        v_where, gateledger_private.quoted(filter.decision), gateledger_private.did_you_mean(filter.decision, v_known));
    end if;
  end if;

  if filter.artifact_url is not null then
    v_artifact := gateledger_private.near_artifact(
      coalesce(gateledger_private.first_url(filter.artifact_url), filter.artifact_url));
    if v_artifact <> filter.artifact_url then
      v_warnings := v_warnings
        || format('artifact_url must match exactly. Did you mean %s?', gateledger_private.quoted(v_artifact, 500));
    end if;
  end if;

  if filter.query <> gateledger_private.trimmed(filter.query) then
    v_warnings := v_warnings || 'The query starts or ends with white space, which must match too.'::text;
  end if;
  return v_warnings;
end
$$;

comment on function gateledger_private.empty_result_warnings is
  'Names a filter that is nearly right, so that a typo never reads as "no precedent".';
