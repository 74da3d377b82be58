create or replace function gateledger_app.finish_webhook(id uuid, attempt integer, http_status integer, failure text)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_delivered boolean := coalesce(http_status between 200 and 299, false);
begin
  update gateledger_private.webhook_outbox o
  set last_result = coalesce('HTTP ' || http_status, failure),
    delivered_at = case when v_delivered then now() end,
    -- 2 seconds, doubling up to an hour: about a day in all.
    next_attempt_at = case
      when not v_delivered and attempt < 35 then now() + make_interval(secs => least(2 ^ attempt, 3600))
    end
  -- A failure reported after its lease ran out says nothing of the attempt that followed.
  where o.id = finish_webhook.id and o.delivered_at is null and (v_delivered or o.attempts = attempt);
end
$$;

comment on function gateledger_app.finish_webhook is
  'Records how an attempt ended, and schedules the next if one is due.';
