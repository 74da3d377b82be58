-- An upgrade drops the private code, and install.sql loads it afresh. So a migration need only mind tables and
-- public names. Nothing here cascades: what somebody else built is never dropped.

-- Users' views rest on our public views, so those stay. One that uses private code is blank until it is reloaded.
do $$
declare
  v_statement text;
begin
  for v_statement in
    select format('create or replace view %s as select %s where %L is null', a.attrelid::regclass,
      string_agg(concat(
        'null::', format_type(a.atttypid, a.atttypmod), ' collate ' || nullif(a.attcollation, 0)::regcollation,
        ' as ', quote_ident(a.attname)
      ), ', ' order by a.attnum),
      'unloaded by gateledger')
    from pg_attribute a
    where a.attrelid in (
      select r.ev_class
      from pg_rewrite r
      join pg_class v on v.oid = r.ev_class and v.relnamespace = 'gateledger'::regnamespace and v.relkind = 'v'
      join pg_depend d on d.classid = 'pg_rewrite'::regclass and d.objid = r.oid
      cross join pg_identify_object(d.refclassid, d.refobjid, 0) used
      where used.schema in ('gateledger_app', 'gateledger_private') and used.type <> 'table'
    )
    group by a.attrelid
  loop
    execute v_statement;
  end loop;
end
$$;

do $$
declare
  v_private constant oid[] := array[to_regnamespace('gateledger_app'), 'gateledger_private'::regnamespace];
  v_statement text;
  v_dropped_some boolean := true;
  v_obstacle text;
begin
  -- Newest first is nearly always a working order. What is still in use is tried again.
  while v_dropped_some loop
    v_dropped_some := false;
    v_obstacle := null;
    for v_statement in
      select format('drop trigger %I on %s', t.tgname, t.tgrelid::regclass), t.oid
      from pg_trigger t join pg_proc p on p.oid = t.tgfoid join pg_class c on c.oid = t.tgrelid
      where p.pronamespace = any (v_private) and c.relnamespace = any (v_private)
      union all
      -- The compiled policy is code too.
      select format('drop %s %s', case c.relkind when 'v' then 'view' when 'c' then 'type' else 'table' end,
        c.oid::regclass), c.oid
      from pg_class c
      where c.relnamespace = any (v_private) and (c.relkind in ('v', 'c') or c.relname = 'policy_tools')
      union all
      select format('drop routine %s', p.oid::regprocedure), p.oid
      from pg_proc p
      where p.pronamespace = any (v_private)
        -- A function that an index is built on is replaced in place, so that the index need not be built again.
        and not exists (
          select from pg_depend d join pg_index i on d.classid = 'pg_class'::regclass and d.objid = i.indexrelid
          where d.refclassid = 'pg_proc'::regclass and d.refobjid = p.oid
        )
      order by 2 desc
    loop
      begin
        execute v_statement;
        v_dropped_some := true;
      exception when dependent_objects_still_exist then
        get stacked diagnostics v_obstacle = pg_exception_detail;
      end;
    end loop;
  end loop;
  if v_obstacle is not null then
    raise dependent_objects_still_exist using
      message = 'Something outside gateledger depends on its private code, which an upgrade replaces.',
      detail = v_obstacle,
      hint = 'Nothing was changed. Rewrite it on the schema gateledger, which is kept from release to release.';
  end if;
end
$$;
