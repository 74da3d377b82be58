-- Triggers write the record of administration, so it also holds what the owner does to these tables by hand.

create or replace function gateledger_private.log_key()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
declare
  v_key gateledger_private.api_keys := coalesce(new, old);
begin
  perform gateledger_private.log_admin_event(
    case
      when tg_op = 'INSERT' then 'key.created'
      when tg_op = 'DELETE' then 'key.deleted'
      when new.revoked_at is not null and old.revoked_at is null then 'key.revoked'
      when new.digest <> old.digest then 'key.rotated'
      else 'key.changed'
    end,
    v_key.name, jsonb_build_object('key_id', v_key.id, 'scopes', v_key.scopes));
  return null;
end
$$;

comment on function gateledger_private.log_key is 'Logs what was done to an API key.';

create or replace trigger api_keys_log
after insert or delete or update of name, scopes, digest, revoked_at on gateledger_private.api_keys
for each row execute function gateledger_private.log_key();

create or replace function gateledger_private.log_person()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
declare
  v_person gateledger_private.people := coalesce(new, old);
  v_had_no_way_in boolean := num_nonnulls(old.password_digest, old.link_digest, old.disabled_at) = 0;
  v_has_new_link boolean := new.link_digest is not null and new.link_digest is distinct from old.link_digest;
  v_action text := case
    when tg_op = 'INSERT' then 'person.added'
    when tg_op = 'DELETE' then 'person.deleted'
    when new.disabled_at is not null and old.disabled_at is null then 'person.disabled'
    when (new.name, new.admin) <> (old.name, old.admin) then 'person.changed'
    -- The first link is part of being added.
    when v_has_new_link and v_had_no_way_in then null
    when v_has_new_link then 'person.reset'
    when new.password_digest is distinct from old.password_digest then 'person.password_set'
    when new.disabled_at is null and old.disabled_at is not null then 'person.changed'
  end;
begin
  if v_action is not null then
    perform gateledger_private.log_admin_event(v_action, v_person.name, jsonb_build_object('admin', v_person.admin));
  end if;
  return null;
end
$$;

comment on function gateledger_private.log_person is 'Logs what was done to a person.';

create or replace trigger people_log after insert or update or delete on gateledger_private.people
for each row execute function gateledger_private.log_person();

create or replace function gateledger_private.log_group_member()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  -- An update, which only the owner can make, is a removal and an addition.
  perform gateledger_private.log_admin_event('group.member_removed', old.group_name, to_jsonb(named))
  from (select p.name as person from gateledger_private.people p where p.id = old.person_id) named;

  perform gateledger_private.log_admin_event('group.member_added', new.group_name, to_jsonb(named))
  from (select p.name as person from gateledger_private.people p where p.id = new.person_id) named;
  return null;
end
$$;

comment on function gateledger_private.log_group_member is 'Logs who joined or left a group.';

create or replace trigger group_members_log after insert or update or delete on gateledger_private.group_members
for each row execute function gateledger_private.log_group_member();

create or replace function gateledger_private.log_gate()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
declare
  v_gate gateledger_private.gates := coalesce(new, old);
begin
  perform gateledger_private.log_admin_event(
    case tg_op when 'INSERT' then 'gate.added' when 'DELETE' then 'gate.deleted' else 'gate.changed' end,
    v_gate.name, jsonb_build_object('artifact_key', v_gate.artifact_key));
  return null;
end
$$;

comment on function gateledger_private.log_gate is 'Logs a change to the gates.';

create or replace trigger gates_log after insert or update or delete on gateledger_private.gates
for each row execute function gateledger_private.log_gate();

create or replace function gateledger_private.log_import()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.log_admin_event(
    case tg_op when 'INSERT' then 'import.started' else 'import.' || new.status end,
    gateledger_private.url_origin(new.source),
    jsonb_build_object(
      'import_id', new.id, 'pinned', new.pins is not null, 'imported', new.report -> 'imported',
      'feedback_imported', new.report -> 'feedback_imported', 'files_failed', new.report -> 'files_failed'));
  return null;
end
$$;

comment on function gateledger_private.log_import is 'Logs the start of an import, and its end with its totals.';

create or replace trigger import_runs_log after insert or update of status on gateledger_private.import_runs
for each row when (not new.dry_run) execute function gateledger_private.log_import();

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

create or replace function gateledger_private.log_policy()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.log_admin_event('policy.applied', new.version::text);
  return null;
end
$$;

comment on function gateledger_private.log_policy is
  'Logs who applied a policy. Its text is sealed as a policy_version.';

create or replace trigger policy_versions_log after insert on gateledger_private.policy_versions
for each row execute function gateledger_private.log_policy();

create or replace function gateledger_private.log_voiding()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.log_admin_event('tokens.voided', null);
  return null;
end
$$;

comment on function gateledger_private.log_voiding is 'Logs that every unspent token was voided.';

create or replace trigger token_secret_log after update of secret on gateledger_private.token_secret
for each row execute function gateledger_private.log_voiding();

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
