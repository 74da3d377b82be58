create table gateledger_private.sign_in_failures (
  name_digest bytea not null,
  address text not null,
  failed_at timestamptz not null default pg_catalog.now()
);

-- With no primary key, a publication could not otherwise carry its deletes.
alter table gateledger_private.sign_in_failures replica identity full;

create index sign_in_failures_name on gateledger_private.sign_in_failures (name_digest);
create index sign_in_failures_age on gateledger_private.sign_in_failures (failed_at);

comment on table gateledger_private.sign_in_failures is
  'Recent wrong passwords, for names that exist and names that do not.';
comment on column gateledger_private.sign_in_failures.name_digest is
  'Hashed, because people type passwords into the name field.';
