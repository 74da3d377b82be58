-- An extension belongs to the whole database, so one that is there stays where it is. A missing one goes where
-- another team's "create extension" would expect it, in public, unless gateledger.extensions_schema names a schema.
do $$
declare
  v_schema text := coalesce(
    nullif(pg_catalog.current_setting('gateledger.extensions_schema', true), ''),
    pg_catalog.to_regnamespace('public')::text,
    'extensions'
  );
  v_name text;
begin
  foreach v_name in array array['fuzzystrmatch', 'pg_trgm', 'pgcrypto'] loop
    continue when exists (select from pg_catalog.pg_extension e where e.extname = v_name);
    if pg_catalog.to_regnamespace(pg_catalog.quote_ident(v_schema)) is null then
      execute pg_catalog.format('create schema %1$I; grant usage on schema %1$I to public', v_schema);
    end if;
    execute pg_catalog.format('create extension %I schema %I', v_name, v_schema);
  end loop;
end
$$;
