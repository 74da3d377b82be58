-- Our roles start from nothing, and grants.sql gives each its part again. None can write to a table.
-- What a DBA granted to anyone else is left alone, and finish.sql reports it.
do $$
declare
  v_roles text := (select string_agg(role, ', ') from gateledger_private.roles);
  v_objects text;
begin
  foreach v_objects in array array['', 'all tables in', 'all sequences in', 'all routines in'] loop
    execute format('revoke all on %s schema gateledger, gateledger_app, gateledger_private from %s',
      v_objects, v_roles);
  end loop;
  execute format('grant usage on schema gateledger, gateledger_app to %s', v_roles);
end
$$;
