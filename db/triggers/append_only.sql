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

create or replace function gateledger_private.permitted_erasure(
  kind text, payload jsonb, contents_digest bytea, erasure_id bigint
)
returns jsonb
language plpgsql volatile
as $$
begin
  -- A logical subscriber gets the change, and may not subscribe to the record of it.
  if current_setting('session_replication_role') = 'replica' or exists (
    select from gateledger_private.admin_events e
    where e.id = erasure_id and e.action = 'contents.erased' and e.created_at >= now()
  ) then
    return gateledger_private.erased_values(kind, payload)
      || jsonb_build_object('salt', null, 'contents_digest', contents_digest, 'erasure_id', erasure_id);
  end if;
  return '{}'::jsonb;
end
$$;

comment on function gateledger_private.permitted_erasure is
  'The one change that a row may undergo, if this transaction has recorded that erasure. Otherwise it is no change.';

create or replace function gateledger_private.guard_contents()
returns trigger
language plpgsql
set search_path = pg_catalog, pg_temp
as $$
begin
  if old.erasure_id is null and new.erasure_id is not null
    and new *= jsonb_populate_record(old, gateledger_private.permitted_erasure(
      tg_argv[0], case tg_argv[0] when 'event' then to_jsonb(old) -> 'payload' end,
      new.contents_digest, new.erasure_id))
  then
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
-- Alone among the triggers it pins no path, which would cost every call. It uses no name that a path could change.
language plpgsql
as $$
begin
  insert into gateledger_private.seal_queue (kind, row_id) values (tg_argv[0], new.id);
  return null;
end
$$;

comment on function gateledger_private.queue_for_sealing is
  'Queues a new row under the kind that the trigger names. The hashing is left to the sealer.';
