-- Removes gateledger from a database, with its whole record: psql -f db/uninstall.sql
-- It asks for the database's name first. In a script, give that as --set confirm=NAME.
-- The extensions and the roles stay, since other schemas and databases may use them.
\set ON_ERROR_STOP on
\if :{?confirm}
\else
\prompt 'This deletes the whole record, for good. To go on, type the name of the database: ' confirm
\endif

begin;
set local search_path = pg_catalog, pg_temp;
set local client_min_messages = warning;
set local gateledger.confirm = :'confirm';

do $$
declare
  v_ours constant text[] := array['gateledger', 'gateledger_app', 'gateledger_private', 'gateledger_superseded'];
  v_relation text;
  v_dependents text;
begin
  if current_setting('gateledger.confirm') <> current_database() then
    raise 'This database is named %, so nothing was removed.', current_database();
  end if;

  -- Nobody can build on a table or a view between the check and the drop.
  perform pg_advisory_xact_lock(hashtext('gateledger.install'));
  for v_relation in
    select format(
      case relkind when 'v' then 'alter view %s reset (check_option)' else 'lock table %s' end, oid::regclass)
    from pg_class where relkind in ('r', 'v') and relnamespace::regnamespace::text = any (v_ours)
  loop
    execute v_relation;
  end loop;

  -- A view's rule, a trigger and a default have no schema of their own, and are addressed by their table's.
  select string_agg(distinct pg_describe_object(d.classid, d.objid, d.objsubid), e'\n') into v_dependents
  from pg_depend d,
    pg_identify_object(d.refclassid, d.refobjid, 0) used,
    pg_identify_object(d.classid, d.objid, d.objsubid) dependent,
    pg_identify_object_as_address(d.classid, d.objid, d.objsubid) address
  where d.deptype = 'n' and used.schema = any (v_ours)
    and coalesce(dependent.schema, address.object_names[1]) <> all (v_ours);
  if v_dependents is not null then
    raise dependent_objects_still_exist using
      message = 'Objects outside gateledger depend on it, so nothing was removed.',
      detail = v_dependents,
      hint = 'Drop or change them first.';
  end if;

  execute format('drop schema if exists %s cascade', array_to_string(v_ours, ', '));
end
$$;
commit;
