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
