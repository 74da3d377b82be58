create or replace function gateledger_private.misspelt_filter_advice(filter gateledger_private.decision_filter)
returns setof gateledger_private.advice
language plpgsql stable
as $$
declare
  v_where text := coalesce(' of the gate ' || filter.gate, '');
  v_known text[];
  v_url text := coalesce(gateledger_private.first_url(filter.artifact_url), filter.artifact_url);
  v_artifact text := gateledger_private.near_artifact(v_url);
begin
  if filter.surface is not null then
    v_known := gateledger_private.known_surfaces(filter.gate);
    if filter.surface <> all (v_known) then
      return query select format('No decision%s has the surface %s. %s', v_where,
        gateledger_private.quoted(filter.surface), gateledger_private.did_you_mean(filter.surface, v_known)),
        null::jsonb;
    end if;
  end if;

  if filter.decision is not null then
    v_known := gateledger_private.known_verdicts(filter.gate);
    if not exists (
      select from unnest(v_known) known where gateledger_private.fold(known) = gateledger_private.fold(filter.decision)
    ) then
      return query select format('No decision%s has the verdict %s. %s', v_where,
        gateledger_private.quoted(filter.decision), gateledger_private.did_you_mean(filter.decision, v_known)),
        null::jsonb;
    end if;
  end if;

  if v_artifact is null and length(v_url) <= 500 then
    v_artifact := (
      select min(a.artifact_url) from gateledger_private.artifacts_ending(filter, rtrim(v_url, '/')) a
      where length(a.artifact_url) <= length('https://' || v_url || '/')
    );
  end if;
  if v_artifact <> filter.artifact_url then
    return query select
      format('artifact_url must match exactly. Did you mean %s?', gateledger_private.quoted(v_artifact, 500)),
      jsonb_build_object('artifact_url', v_artifact);
  end if;
end
$$;

comment on function gateledger_private.misspelt_filter_advice is
  'Names a filter that is nearly right, so that a typo never reads as "no precedent".';
