create or replace function gateledger_private.log_webhook()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
declare
  v_webhook gateledger_private.webhooks := coalesce(new, old);
  v_action text := case
    when tg_op = 'INSERT' then 'webhook.set'
    when tg_op = 'DELETE' then 'webhook.removed'
    when new.secret <> old.secret then 'webhook.rotated'
    when new.url <> old.url or (old.gone_at is not null and new.gone_at is null) then 'webhook.set'
  end;
begin
  if v_action is not null then
    perform gateledger_private.log_admin_event(v_action,
      (select k.name from gateledger_private.api_keys k where k.id = v_webhook.key_id),
      jsonb_build_object('origin', gateledger_private.url_origin(v_webhook.url)));
  end if;
  return null;
end
$$;

comment on function gateledger_private.log_webhook is
  'Logs what was done to a webhook, with no more of its URL than the host.';

create or replace trigger webhooks_log
after insert or delete or update of url, secret, gone_at on gateledger_private.webhooks
for each row execute function gateledger_private.log_webhook();

create or replace function gateledger_private.log_notice_target()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
declare
  v_target gateledger_private.notice_targets := coalesce(new, old);
begin
  perform gateledger_private.log_admin_event(
    case tg_op when 'INSERT' then 'notice.added' when 'DELETE' then 'notice.removed' else 'notice.changed' end,
    v_target.id::text,
    jsonb_build_object(
      'service', lower(substring(v_target.url from '^([a-zA-Z0-9+.-]+)://')), 'group_name', v_target.group_name));
  return null;
end
$$;

comment on function gateledger_private.log_notice_target is
  'Logs a change in where notices go. Of the URL only the scheme is kept: its host can be a token.';

create or replace trigger notice_targets_log
after insert or delete or update of url, group_name on gateledger_private.notice_targets
for each row execute function gateledger_private.log_notice_target();
