create or replace function gateledger_private.queue_policy_for_sealing()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  insert into gateledger_private.seal_queue (kind, row_id) values ('policy_version', new.version);
  return null;
end
$$;

comment on function gateledger_private.queue_policy_for_sealing is 'Queues a new policy, whose key is its version.';

create or replace trigger policy_versions_seal after insert on gateledger_private.policy_versions
for each row execute function gateledger_private.queue_policy_for_sealing();

create or replace trigger policy_versions_append_only
before update or delete or truncate on gateledger_private.policy_versions
for each statement execute function gateledger_private.refuse_change();
alter table gateledger_private.policy_versions enable always trigger policy_versions_append_only;
