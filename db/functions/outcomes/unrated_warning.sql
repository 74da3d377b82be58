create or replace function gateledger_private.unrated_warning(gate text, artifact_url text)
returns text
language plpgsql stable
as $$
begin
  if exists (select from gateledger_private.decisions_on(unrated_warning.artifact_url) d
    where d.gate = unrated_warning.gate)
  then
    return null;
  end if;
  return format('The gate %s has not rated %s, so this outcome counts for no verdict until it does. Check the URL.',
    gate, gateledger_private.quoted(artifact_url, 300));
end
$$;

comment on function gateledger_private.unrated_warning is 'A warning when an outcome has no rating to belong to.';
