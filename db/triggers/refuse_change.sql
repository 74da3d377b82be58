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
