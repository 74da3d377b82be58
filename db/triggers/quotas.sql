-- Every key has a quota, and its rows are counted against that as they are sealed.

create or replace function gateledger_private.give_quota()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  insert into gateledger_private.quotas (principal) values ('key:' || new.id) on conflict do nothing;
  return null;
end
$$;

comment on function gateledger_private.give_quota is 'Gives a new key the default quota.';

create or replace trigger api_keys_quota after insert on gateledger_private.api_keys
for each row execute function gateledger_private.give_quota();

create or replace function gateledger_private.mark_over_quota()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
declare
  v_was timestamptz := case when old.bytes_stored >= old.bytes_a_day then old.resets_at end;
  v_until timestamptz := case when new.bytes_stored >= new.bytes_a_day then new.resets_at end;
begin
  -- Only at a change, since every update of a key makes older snapshots start again.
  if v_until is distinct from v_was then
    update gateledger_private.api_keys k set over_quota_until = v_until where 'key:' || k.id = new.principal;
  end if;
  return null;
end
$$;

comment on function gateledger_private.mark_over_quota is
  'Tells a key''s own row when its quota is used up, or raised.';

create or replace trigger quotas_mark_key after update on gateledger_private.quotas
for each row execute function gateledger_private.mark_over_quota();

create or replace function gateledger_private.count_stored_bytes()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
declare
  v_midnight timestamptz := date_trunc('day', clock_timestamp(), 'UTC');
  v_next_midnight timestamptz := v_midnight + interval '24 hours';
begin
  update gateledger_private.quotas q
  set bytes_stored = sealed.bytes + case when q.resets_at = v_next_midnight then q.bytes_stored else 0 end,
    resets_at = v_next_midnight
  from (
    select r.principal, sum(r.bytes) as bytes
    from gateledger_private.seals s,
      -- The limit keeps this a look-up for each leaf, and never a scan of the record.
      lateral (
        select * from gateledger_private.row_sizes r
        where r.kind = s.kind and r.row_id = s.row_id and r.stored_at >= v_midnight and starts_with(r.principal, 'key:')
        limit 1
      ) r
    where s.leaf_index >= old.size and s.leaf_index < new.size
    group by r.principal
  ) sealed
  where q.principal = sealed.principal;
  return null;
end
$$;

comment on function gateledger_private.count_stored_bytes is 'Adds today''s newly sealed rows to their keys'' quotas.';

create or replace trigger seal_head_quotas after update on gateledger_private.seal_head
for each row when (new.size > old.size) execute function gateledger_private.count_stored_bytes();
