create or replace function gateledger_app.finish_notice(target bigint, ids uuid[], result text)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  -- However many threads open, a target gets at most two messages a minute.
  update gateledger_private.notice_targets t
  set quiet_until = now() + interval '30 seconds', last_result = result
  where t.id = target;

  update gateledger_private.webhook_outbox o set next_attempt_at = gateledger_private.retry_at(o.attempts)
  where o.id = any (ids) and result = 'failed';
  delete from gateledger_private.webhook_outbox o where o.id = any (ids) and result <> 'failed';
end
$$;

comment on function gateledger_app.finish_notice is
  'Records what became of a message: sent, partial, unconfirmed or failed. Only the last is tried again, since somebody
  may have had any of the others.';
