create or replace function gateledger_private.uncounted_warning(outcome jsonb)
returns text
language plpgsql stable
as $$
declare
  v_url text := outcome ->> 'artifact_url';
  v_nearest text;
begin
  if outcome -> 'retracted' = 'true' then
    return format('Outcome %s was retracted. To report it again, use a new idempotency key.', outcome -> 'id');
  elsif outcome ->> 'decision_id' is not null then
    return null;
  elsif exists (select from gateledger_private.current_rating(outcome ->> 'gate', v_url)) then
    return format('Every rating of %s is dated after this outcome, so it counts for no verdict. Check occurred_at.',
      gateledger_private.quoted(v_url, 300));
  end if;

  v_nearest := gateledger_private.near_artifact(v_url);
  return format('The gate %s has no rating of %s, so this outcome counts for no verdict until it has. %s',
    outcome ->> 'gate', gateledger_private.quoted(v_url, 300), case
      when v_nearest <> v_url
      then format('If you meant %s, record it again with that.', gateledger_private.quoted(v_nearest, 300))
      else 'Check the gate and the URL.'
    end);
end
$$;

comment on function gateledger_private.uncounted_warning is 'A warning when an outcome counts against no rating.';
