-- A DBA's grants on the functions that signatures.sql dropped.
do $$
begin
  execute current_setting('gateledger.kept_grants');
end
$$;

-- Postgres opens each new function to PUBLIC, and each new object to whoever the owner's default privileges name.
do $$
declare
  v_grantees text;
  v_objects text;
begin
  select concat_ws(', ', 'public', string_agg(distinct a.grantee::regrole::text, ', ')) into v_grantees
  from pg_default_acl d, aclexplode(d.defaclacl) a
  where d.defaclrole = to_regrole(quote_ident(current_user)) and a.grantee not in (0, d.defaclrole)
    and d.defaclnamespace = 0 and a.grantee::regrole::text not in (select role from gateledger_private.roles);

  foreach v_objects in array array['', 'all tables in', 'all sequences in', 'all routines in'] loop
    execute format('revoke all on %s schema gateledger, gateledger_app, gateledger_private from %s',
      v_objects, v_grantees);
  end loop;
end
$$;

-- A view's functions run with its reader's rights, and a DBA may let any role read a view. No role can call these in
-- another way, since their schema is closed.
grant execute on function gateledger_private.current_sight, gateledger_private.superseded_by to public;

-- What this install put in place, for the next install and for the server's checks.
insert into gateledger_private.schema_versions (version)
values (current_setting('gateledger.schema_version')::integer)
on conflict do nothing;

call gateledger_private.register_calls();

delete from gateledger_private.installed_guards;
insert into gateledger_private.installed_guards select guard from gateledger_private.guards;

do $$
declare
  v_found text;
begin
  select string_agg(viewname, ', ') into v_found from pg_views
  where schemaname = 'gateledger' and strpos(definition, 'unloaded by gateledger') > 0;
  if v_found is not null then
    raise 'The schema gateledger has views that use private code and are not ours: %.', v_found
      using hint = 'Nothing was changed. Rewrite them on the public functions and views.';
  end if;

  for v_found in select g.description from gateledger_private.outside_grants g order by 1 loop
    raise warning 'Kept a grant that gateledger did not make: %.', v_found;
  end loop;

  perform set_config(key, value, true) from jsonb_each_text(current_setting('gateledger.callers_settings')::jsonb);
end
$$;
