create or replace function gateledger.verify(checkpoint jsonb default null)
returns table (problem text, kind text, id bigint, message text)
-- Stable, so that all steps read one snapshot while writers and the sealer go on.
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
set jit = off
as $$
begin
  -- Whoever could edit a seal could also put terminal escapes in its kind.
  return query
  select f.problem, f.kind, f.id, gateledger_private.visible(f.message)
  from (
    select * from gateledger_private.seal_findings(checkpoint)
    union all
    select * from gateledger_private.unsealed_findings()
  ) f;

  -- A row that differs would only be reported again.
  if not found then
    return query select * from gateledger_private.search_findings();
    return query select * from gateledger_private.policy_findings();
  end if;
end
$$;

comment on function gateledger.verify is
  'Recomputes the sealed log from the rows, and returns a row for each difference. No rows means that it is intact.

  checkpoint: A saved checkpoint, or an array of them. Without one, an edit that also rewrote the seals goes unseen.
  returns: A row for each difference: the problem, the kind and id of the row if one is to blame, and a message.';
