create schema gateledger_app;
comment on schema gateledger_app is 'What gateledger''s own server and command line may call. Any of it may change.';
comment on schema gateledger_private is 'Tables and helpers, for the owner alone. Any of it may change.';

-- A table with no primary key needs this before a publication can carry its deletes.
alter table gateledger_private.sign_in_failures replica identity full;
alter table gateledger_private.import_rehearsals replica identity full;
alter table gateledger_private.vocabulary replica identity full;

-- Version 1 hid missing extensions in a closed schema, where nobody else could use them. Only a superuser can move
-- one, so they are dropped here, and extensions.sql makes them again. The two indexes are built again.
do $$
declare
  v_name text;
begin
  if to_regnamespace('gateledger_extensions') is null then
    return;
  end if;

  for v_name in select extname from pg_extension where extnamespace = 'gateledger_extensions'::regnamespace loop
    begin
      if v_name = 'pg_trgm' then
        drop index if exists gateledger_private.vocabulary_trigrams;
        drop index if exists gateledger_private.gate_decisions_artifact_trigrams;
      end if;
      execute format('drop extension %I', v_name);
    exception when dependent_objects_still_exist or insufficient_privilege then
      raise warning 'Others use or own %, so it stays in the schema gateledger_extensions, now open to all.', v_name
        using hint = format('A superuser can move it: alter extension %I set schema public;', v_name);
    end;
  end loop;

  begin
    drop schema gateledger_extensions;
  exception when dependent_objects_still_exist then
    grant usage on schema gateledger_extensions to public;
  end;
end
$$;
