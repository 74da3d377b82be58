create or replace function gateledger_app.claim_notices(public_url text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  -- Longer than sending may take. If its server dies, another one takes over.
  v_lease_end timestamptz := now() + interval '60 seconds';
  v_target gateledger_private.notice_targets;
  v_ids uuid[];
  v_message jsonb;
  v_claimed jsonb := '[]'::jsonb;
begin
  if pg_is_in_recovery() then
    return v_claimed;
  end if;

  for v_target in
    select * from gateledger_private.notice_targets t
    where t.quiet_until <= now() and exists (
      select from gateledger_private.webhook_outbox o where o.notice_target_id = t.id and o.next_attempt_at <= now()
    )
    for no key update skip locked
  loop
    -- One notice that is due takes the later ones along, which is what makes a burst one message.
    with taken as (
      update gateledger_private.webhook_outbox o set attempts = o.attempts + 1, next_attempt_at = v_lease_end
      where o.id = any (array(
        select unsent.id from gateledger_private.webhook_outbox unsent
        where unsent.notice_target_id = v_target.id and unsent.next_attempt_at is not null
        order by unsent.created_at limit 5000
      ))
      returning o.id, o.body ->> 'thread_id' as thread_id
    )
    select array_agg(id), gateledger_private.notice_message(array_agg(thread_id), public_url)
    into v_ids, v_message from taken;

    if v_message is null then
      delete from gateledger_private.webhook_outbox o where o.id = any (v_ids);
    else
      update gateledger_private.notice_targets t set quiet_until = v_lease_end where t.id = v_target.id;
      v_claimed := v_claimed
        || (v_message || jsonb_build_object('target', v_target.id, 'url', v_target.url, 'ids', v_ids));
    end if;
  end loop;
  return v_claimed;
end
$$;

comment on function gateledger_app.claim_notices is 'Leases one message for each target that has notices due.';
