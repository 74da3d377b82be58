-- Keys, people and groups.

create table gateledger_private.api_keys (
  id bigint generated always as identity primary key,
  name text not null,
  scopes text[] not null
    constraint api_keys_scopes_known check (scopes <> '{}' and scopes <@ '{read,record,request,audit}'),
  digest bytea not null unique,
  created_at timestamptz not null default pg_catalog.now(),
  rotated_at timestamptz,
  revoked_at timestamptz,
  owner text,
  owner_changed_at timestamptz,
  over_quota_until timestamptz
);

create unique index api_keys_live_name on gateledger_private.api_keys (name) where revoked_at is null;

comment on table gateledger_private.api_keys is 'The keys that agents present. The id survives rotation.';
comment on column gateledger_private.api_keys.digest is
  'SHA-256 of the key. A key is 256 random bits, so a slow hash would add nothing.';
comment on column gateledger_private.api_keys.owner is 'The name of the person whose agent it is. Null for a service.';
comment on column gateledger_private.api_keys.owner_changed_at is 'What the key asked before this permits nothing.';
comment on column gateledger_private.api_keys.over_quota_until is
  'Copied from quotas, so that a call learns it from the row that it reads anyway.';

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

create table gateledger_private.sign_ins (
  digest bytea primary key,
  person_id bigint not null references gateledger_private.people,
  created_at timestamptz not null default pg_catalog.now(),
  expires_at timestamptz not null
);

comment on table gateledger_private.sign_ins is
  'People''s browser sessions. Using one writes nothing, so a standby can check it.';
comment on column gateledger_private.sign_ins.digest is 'SHA-256 of the token in the cookie.';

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

create table gateledger_private.group_members (
  group_name text not null,
  person_id bigint not null references gateledger_private.people,
  added_at timestamptz not null default pg_catalog.clock_timestamp(),
  primary key (group_name, person_id)
);

create index group_members_person on gateledger_private.group_members (person_id);

comment on table gateledger_private.group_members is
  'Who is in each group of reviewers. A group exists by having members, and its name is kept as name_key() gives it.';

create table gateledger_private.disablings (
  person_id bigint primary key references gateledger_private.people,
  disabled_at timestamptz not null default pg_catalog.clock_timestamp()
);

comment on table gateledger_private.disablings is
  'When each person was last disabled, so that enabling them again does not revive their votes.';
