create table gateledger_private.sign_ins (
  digest bytea primary key,
  person_id bigint not null references gateledger_private.people,
  created_at timestamptz not null default pg_catalog.now(),
  expires_at timestamptz not null
);

comment on table gateledger_private.sign_ins is
  'People''s browser sessions. Using one writes nothing, so a standby can check it.';
comment on column gateledger_private.sign_ins.digest is 'SHA-256 of the token in the cookie.';
