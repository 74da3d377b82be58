create table gateledger_private.people (
  id bigint generated always as identity primary key,
  name text not null constraint people_name_length check (pg_catalog.length(name) between 1 and 200),
  name_key text not null constraint people_name_unique unique,
  admin boolean not null default false,
  password_recipe jsonb,
  password_digest bytea,
  link_digest bytea unique,
  link_expires_at timestamptz,
  created_at timestamptz not null default pg_catalog.now(),
  disabled_at timestamptz,
  constraint people_password_whole check ((password_recipe is null) = (password_digest is null)),
  constraint people_link_whole check ((link_digest is null) = (link_expires_at is null))
);

comment on table gateledger_private.people is
  'The people who sign in. A name is never freed, so an author in the record means one person for good.';
comment on column gateledger_private.people.name_key is 'The name as it is compared: normalised, without letter case.';
comment on column gateledger_private.people.password_recipe is
  'Argon2''s parameters and salt, from which the server derives the hash.';
comment on column gateledger_private.people.password_digest is
  'SHA-256 of the Argon2 hash, so that a copy of this table signs nobody in.';
comment on column gateledger_private.people.link_digest is 'SHA-256 of the one-time token that sets a password.';
