-- Every policy that was applied.

create table gateledger_private.policy_versions (
  version integer primary key,
  document jsonb not null,
  source text,
  applied_by text not null,
  applied_at timestamptz not null default pg_catalog.now()
);

comment on table gateledger_private.policy_versions is
  'Every policy ever applied, append-only. The highest version is in force.';
comment on column gateledger_private.policy_versions.source is
  'The file as it was written, with its comments. Only document is evaluated.';
