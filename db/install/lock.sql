-- An upgrade takes all of its locks at once, and backs off before Postgres would call it a deadlock. Live
-- requests then wait for it.
do $$
declare
  v_statement text;
begin
  perform set_config('lock_timeout', '200ms', true);
  for v_attempt in 1 .. 100 loop
    begin
      -- LOCK on a view would also lock the catalogs that it reads.
      for v_statement in
        select format(
          case relkind when 'v' then 'alter view %s reset (check_option)' else 'lock table %s' end, oid::regclass)
        from pg_class
        where relkind in ('r', 'v') and relnamespace::regnamespace::text in ('gateledger', 'gateledger_private')
        order by oid
      loop
        execute v_statement;
      end loop;
      perform set_config('lock_timeout', '0', true);
      return;
    exception when lock_not_available or deadlock_detected then
      perform pg_sleep(0.2 * random());
    end;
  end loop;
  raise lock_not_available using
    message = 'A long transaction, such as a backup or an import, is using gateledger''s tables.',
    hint = 'Nothing was changed. Install again when it has ended.';
end
$$;
