create table gateledger_private.api_keys (
  id bigint generated always as identity primary key,
  name text not null,
  scopes text[] not null
    constraint api_keys_scopes_known check (scopes <> '{}' and scopes <@ '{read,record,request,audit}'),
  digest bytea not null unique,
  created_at timestamptz not null default pg_catalog.now(),
  rotated_at timestamptz,
  revoked_at timestamptz
);

create unique index api_keys_live_name on gateledger_private.api_keys (name) where revoked_at is null;

comment on table gateledger_private.api_keys is 'The keys that agents present. The id survives rotation.';
comment on column gateledger_private.api_keys.digest is
  'SHA-256 of the key. A key is 256 random bits, so a slow hash would add nothing.';
