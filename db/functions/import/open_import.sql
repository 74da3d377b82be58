create or replace function gateledger_private.open_import(run_id uuid)
returns gateledger_private.import_runs
language plpgsql volatile
as $$
declare
  v_run gateledger_private.import_runs;
begin
  -- An older snapshot would miss what another importer wrote while this one waited for its turn.
  if current_setting('transaction_isolation') <> 'read committed' then
    perform gateledger_private.fail('invalid_argument',
      format('An import cannot run under %s isolation.', current_setting('transaction_isolation')),
      'Begin the transaction with isolation level read committed.');
  end if;

  select * into v_run from gateledger_private.import_runs r
  where r.id = open_import.run_id and r.status = 'unfinished' for no key update;
  if not found then
    perform gateledger_private.fail('not_found', format('There is no unfinished import %L.', run_id),
      'Begin one with start_import.');
  end if;
  return v_run;
end
$$;

comment on function gateledger_private.open_import is 'An unfinished run, locked so that it cannot finish meanwhile.';
