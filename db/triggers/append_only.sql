-- What every table of the record has: it refuses change, and queues each new row for the sealed log.

create or replace function gateledger_private.refuse_change()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  perform gateledger_private.fail('append_only',
    format('%s is append-only: %s is refused.', tg_table_name, tg_op),
    'Record a correction as a new row instead.');
  return null;
end
$$;

comment on function gateledger_private.refuse_change is 'Keeps a table append-only.';

create or replace function gateledger_private.is_erasure(kind text, before jsonb, after jsonb)
returns boolean
language plpgsql volatile
as $$
declare
  v_erasure_id bigint := after ->> 'erasure_id';
begin
  if before -> 'erasure_id' <> 'null' or v_erasure_id is null
    or after - '{contents_digest,erasure_id}'::text[] <> before - '{contents_digest,erasure_id}'::text[]
      || (gateledger_private.erased_values(kind, before -> 'payload') || '{"salt": null}')
  then
    return false;
  end if;
  -- A logical subscriber gets the change, and may not subscribe to the record of it.
  return current_setting('session_replication_role') = 'replica' or exists (
    select from gateledger_private.admin_events e
    where e.id = v_erasure_id and e.action = 'contents.erased' and e.created_at >= now()
  );
end
$$;

comment on function gateledger_private.is_erasure is
  'Whether an update removes a row''s contents and nothing else, for an erasure that this transaction has recorded.';

create or replace function gateledger_private.guard_contents()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  if tg_op = 'UPDATE' and gateledger_private.is_erasure(tg_argv[0], to_jsonb(old), to_jsonb(new)) then
    return new;
  end if;
  perform gateledger_private.fail('append_only',
    format('%s is append-only: %s is refused.', tg_table_name, tg_op),
    'Record a correction as a new row instead. "gateledger erase" removes contents.');
  return null;
end
$$;

comment on function gateledger_private.guard_contents is 'Keeps a table append-only, but for erasing.';

create or replace function gateledger_private.queue_for_sealing()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  insert into gateledger_private.seal_queue (kind, row_id) values (tg_argv[0], new.id);
  return null;
end
$$;

comment on function gateledger_private.queue_for_sealing is
  'Queues a new row under the kind that the trigger names. The hashing is left to the sealer.';
