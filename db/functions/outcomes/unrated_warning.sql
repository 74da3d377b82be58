create or replace function gateledger_private.unrated_warning(gate text, artifact_url text)
returns text
language plpgsql stable
as $$
declare
  v_nearest text;
begin
  if exists (select from gateledger_private.current_rating(gate, artifact_url)) then
    return null;
  end if;

  v_nearest := gateledger_private.near_artifact(artifact_url);
  return format('The gate %s has no rating of %s, so this outcome counts for no verdict until it has. %s',
    gate, gateledger_private.quoted(artifact_url, 300), case
      when v_nearest <> artifact_url
      then format('If you meant %s, record it again with that.', gateledger_private.quoted(v_nearest, 300))
      else 'Check the gate and the URL.'
    end);
end
$$;

comment on function gateledger_private.unrated_warning is 'A warning when an outcome has no rating to belong to.';
