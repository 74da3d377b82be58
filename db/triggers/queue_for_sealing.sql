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
