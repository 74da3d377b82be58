-- What is installed.

create table gateledger_private.schema_versions (
  version integer primary key,
  installed_at timestamptz not null default pg_catalog.now()
);

comment on table gateledger_private.schema_versions is
  'Each schema version that this database has had. The highest is the present one.';

create table gateledger_private.installed_guards (
  guard text primary key
);

comment on table gateledger_private.installed_guards is
  'The guards view as the last install left it, so that a weakened grant or trigger is noticed.';

create table gateledger_private.agent_functions (
  name text collate "C" primary key,
  scope text not null,
  argument_names text[] not null,
  argument_types text[] not null,
  required integer not null,
  reads_only boolean not null
);

comment on table gateledger_private.agent_functions is
  'What REST and MCP can call, copied from the catalog by each install: the public functions open to agents, and the '
  'tools.';
comment on column gateledger_private.agent_functions.name is 'With its schema.';
comment on column gateledger_private.agent_functions.required is
  'How many of the arguments, from the first, have no default.';

create table gateledger_private.sent_forms (
  digest bytea primary key,
  result bytea,
  sent_at timestamptz not null default pg_catalog.now()
);

create index sent_forms_age on gateledger_private.sent_forms (sent_at);

comment on table gateledger_private.sent_forms is
  'The forms that took effect in the last day, so that one sent twice has one effect. No form outlives a day''s '
  'sign-in.';
comment on column gateledger_private.sent_forms.digest is 'SHA-256 of the form''s key, which only its sender can make.';
comment on column gateledger_private.sent_forms.result is
  'What the form gave, encrypted with its key, since that can be a session or a password link.';
