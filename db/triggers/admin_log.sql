-- A trigger writes the record of administration, so it also holds what the owner does to these tables by hand.
-- To log another table, add its branch and its trigger. An act that changes no table calls log_admin_event itself.

create or replace function gateledger_private.log_admin_change()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
declare
  -- The rows without their nulls, so "?" asks whether a column is set. They hold secrets: log only named columns.
  v_old constant jsonb := coalesce(jsonb_strip_nulls(to_jsonb(old)), '{}');
  v_new constant jsonb := coalesce(jsonb_strip_nulls(to_jsonb(new)), '{}');
  v_row constant jsonb := case tg_op when 'DELETE' then v_old else v_new end;
  v_changed constant text[] := array(
    select name from jsonb_object_keys(v_old || v_new) name where v_old -> name is distinct from v_new -> name
  );
  v_action text;
  v_subject text := v_row ->> 'name';
  v_details jsonb := '{}'::jsonb;
begin
  case tg_table_name
  when 'api_keys' then
    v_action := case
      when tg_op = 'INSERT' then 'key.created'
      when tg_op = 'DELETE' then 'key.deleted'
      when v_new ? 'revoked_at' and not v_old ? 'revoked_at' then 'key.revoked'
      when 'digest' = any (v_changed) then 'key.rotated'
      when 'owner' = any (v_changed) then 'key.owner_changed'
      else 'key.changed'
    end;
    v_details := jsonb_build_object('key_id', v_row -> 'id', 'scopes', v_row -> 'scopes')
      || case when v_old ? 'owner' or v_new ? 'owner' then jsonb_build_object('owner', v_row -> 'owner') else '{}' end;

  when 'pauses' then
    v_action := case tg_op when 'DELETE' then 'pause.lifted' else 'pause.made' end;
    v_subject := (select k.name from gateledger_private.api_keys k where 'key:' || k.id = v_row ->> 'principal');
    v_details := jsonb_build_object(
      'task_id', nullif(v_row ->> 'task_id', ''), 'paused_by', v_row -> 'paused_by', 'by_admin', v_row -> 'by_admin');

  when 'quotas' then
    v_action := case when 'bytes_a_day' = any (v_changed) then 'key.quota_set' end;
    v_subject := (select k.name from gateledger_private.api_keys k where 'key:' || k.id = v_row ->> 'principal');
    v_details := jsonb_build_object('bytes_a_day', v_row -> 'bytes_a_day');

  when 'people' then
    v_action := case
      when tg_op = 'INSERT' then 'person.added'
      when tg_op = 'DELETE' then 'person.deleted'
      when v_new ? 'disabled_at' and not v_old ? 'disabled_at' then 'person.disabled'
      when v_changed && '{name,admin}' then 'person.changed'
      when v_new ? 'link_digest' and 'link_digest' = any (v_changed) then
        -- The first link is part of being added.
        case when v_old ?| '{password_digest,link_digest,disabled_at}' then 'person.reset' end
      when 'password_digest' = any (v_changed) then 'person.password_set'
      when v_old ? 'disabled_at' and not v_new ? 'disabled_at' then 'person.changed'
    end;
    v_details := jsonb_build_object('admin', v_row -> 'admin');

  when 'group_members' then
    -- An update, which only the owner can make, is a removal and an addition.
    perform gateledger_private.log_admin_event(side.action, side.member ->> 'group_name',
      jsonb_build_object('person', p.name))
    from (values (1, 'group.member_removed', v_old), (2, 'group.member_added', v_new)) side (turn, action, member)
    join gateledger_private.people p on p.id = (side.member ->> 'person_id')::bigint
    order by side.turn;

  when 'gates' then
    v_action := case tg_op when 'INSERT' then 'gate.added' when 'DELETE' then 'gate.deleted' else 'gate.changed' end;
    v_details := jsonb_build_object('artifact_key', v_row -> 'artifact_key');

  when 'import_runs' then
    v_action := case tg_op when 'INSERT' then 'import.started' else 'import.' || (v_row ->> 'status') end;
    v_subject := gateledger_private.url_origin(v_row ->> 'source');
    v_details := jsonb_build_object(
      'import_id', v_row -> 'id', 'pinned', v_row ? 'pins', 'imported', v_row #> '{report,imported}',
      'feedback_imported', v_row #> '{report,feedback_imported}', 'files_failed', v_row #> '{report,files_failed}');

  when 'policy_versions' then
    v_action := 'policy.applied';
    v_subject := v_row ->> 'version';

  when 'token_secret' then
    v_action := 'tokens.voided';

  when 'webhooks' then
    v_action := case
      when tg_op = 'INSERT' then 'webhook.set'
      when tg_op = 'DELETE' then 'webhook.removed'
      when 'secret' = any (v_changed) then 'webhook.rotated'
      when 'url' = any (v_changed) or (v_old ? 'gone_at' and not v_new ? 'gone_at') then 'webhook.set'
    end;
    v_subject := (select k.name from gateledger_private.api_keys k where k.id = (v_row ->> 'key_id')::bigint);
    v_details := jsonb_build_object('origin', gateledger_private.url_origin(v_row ->> 'url'));

  when 'notice_targets' then
    v_action := 'notice.' || case tg_op when 'INSERT' then 'added' when 'DELETE' then 'removed' else 'changed' end;
    v_subject := v_row ->> 'id';
    -- Only the URL's scheme, since its host can be a token.
    v_details := jsonb_build_object(
      'service', lower(substring(v_row ->> 'url' from '^([a-zA-Z0-9+.-]+)://')), 'group_name', v_row -> 'group_name')
      || jsonb_strip_nulls(jsonb_build_object('person', v_row -> 'person'));
  end case;

  if v_action is not null then
    perform gateledger_private.log_admin_event(v_action, v_subject, v_details);
  end if;
  return null;
end
$$;

comment on function gateledger_private.log_admin_change is 'Says what a change to a row means, and logs it.';

create or replace trigger api_keys_log
after insert or delete or update of name, scopes, digest, revoked_at, owner on gateledger_private.api_keys
for each row execute function gateledger_private.log_admin_change();

create or replace trigger pauses_log after insert or update or delete on gateledger_private.pauses
for each row execute function gateledger_private.log_admin_change();

create or replace trigger quotas_log after update of bytes_a_day on gateledger_private.quotas
for each row execute function gateledger_private.log_admin_change();

create or replace trigger people_log after insert or update or delete on gateledger_private.people
for each row execute function gateledger_private.log_admin_change();

create or replace trigger group_members_log after insert or update or delete on gateledger_private.group_members
for each row execute function gateledger_private.log_admin_change();

create or replace trigger gates_log after insert or update or delete on gateledger_private.gates
for each row execute function gateledger_private.log_admin_change();

create or replace trigger import_runs_log after insert or update of status on gateledger_private.import_runs
for each row when (not new.dry_run) execute function gateledger_private.log_admin_change();

create or replace trigger policy_versions_log after insert on gateledger_private.policy_versions
for each row execute function gateledger_private.log_admin_change();

create or replace trigger token_secret_log after update of secret on gateledger_private.token_secret
for each row execute function gateledger_private.log_admin_change();

create or replace trigger webhooks_log
after insert or delete or update of url, secret, gone_at on gateledger_private.webhooks
for each row execute function gateledger_private.log_admin_change();

create or replace trigger notice_targets_log
after insert or delete or update of url, group_name, person on gateledger_private.notice_targets
for each row execute function gateledger_private.log_admin_change();

create or replace function gateledger_private.log_deleted_sessions()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.log_admin_event('session.deleted', null) from deleted group by id;
  return null;
end
$$;

comment on function gateledger_private.log_deleted_sessions is
  'Logs the one change that a decision can have. The session''s id is left out, since the point is to forget it.';

create or replace trigger sessions_log after delete on gateledger_private.sessions referencing old table as deleted
for each statement execute function gateledger_private.log_deleted_sessions();
