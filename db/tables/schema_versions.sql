create table gateledger_private.schema_versions (
  version integer primary key,
  installed_at timestamptz not null default pg_catalog.now()
);

comment on table gateledger_private.schema_versions is
  'Each schema version that this database has had. The highest is the present one.';
