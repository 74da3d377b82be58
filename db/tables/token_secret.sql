create table gateledger_private.token_secret (
  only_row boolean primary key default true constraint token_secret_one_row check (only_row),
  secret bytea not null default pg_catalog.sha256(pg_catalog.convert_to(
    pg_catalog.concat(pg_catalog.gen_random_uuid(), pg_catalog.gen_random_uuid(), pg_catalog.gen_random_uuid()),
    'UTF8')),
  digest_secret bytea not null default pg_catalog.sha256(pg_catalog.convert_to(
    pg_catalog.concat(pg_catalog.gen_random_uuid(), pg_catalog.gen_random_uuid(), pg_catalog.gen_random_uuid()),
    'UTF8'))
);

insert into gateledger_private.token_secret default values;

comment on table gateledger_private.token_secret is 'The key that signs approval tokens. It never leaves the database.';
comment on column gateledger_private.token_secret.digest_secret is
  'The key of the digests that stand for calls. It never changes, since sealed rows rest on it.';
