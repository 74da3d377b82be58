create or replace function gateledger_private.new_artifact_warning(url text)
returns text
language plpgsql stable strict
as $$
declare
  v_nearest text := gateledger_private.near_artifact(url);
begin
  if v_nearest <> url then
    return format(
      'The artifact %s is new, and close to %s. If you meant that one, retract this decision and record it again.',
      gateledger_private.quoted(url, 300), gateledger_private.quoted(v_nearest, 300));
  end if;
  return null;
end
$$;

comment on function gateledger_private.new_artifact_warning is
  'A warning when a URL looks like another spelling of one that has been rated.';
