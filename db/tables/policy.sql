-- Every policy that was applied, and the compiled form of the one in force.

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

create table gateledger_private.policy_tools (
  name text not null,
  name_like text,
  patterns text[],
  default_action text,
  default_finding jsonb,
  keys text[],
  rules jsonb[] not null,
  budgets jsonb not null,
  requirement jsonb,
  settings jsonb not null,
  policy_version integer
-- A row is read for every request, so one that fits a page is kept whole.
) with (toast_tuple_target = 8160);

alter table gateledger_private.policy_tools replica identity full;

-- A hash index, because a name in a policy may be longer than a B-tree's entry.
create index policy_tools_name on gateledger_private.policy_tools using hash (name);
create index policy_tools_patterns on gateledger_private.policy_tools (policy_version) where name_like is not null;

-- The top is there before any policy is, so that an old snapshot always has a row to find changed.
insert into gateledger_private.policy_tools (name, name_like, rules, budgets, settings)
values ('', '%', '{}', '[]', '{}');

comment on table gateledger_private.policy_tools is
  'The policy in force, compiled: a row for each of its tables, and one with a blank name for its top. Derived.';
comment on column gateledger_private.policy_tools.name_like is 'A name with * as a LIKE pattern. Null for a plain one.';
comment on column gateledger_private.policy_tools.patterns is
  'For a plain name, the patterns that match it. Its settings include theirs, and those of the top.';
comment on column gateledger_private.policy_tools.default_action is
  'Null for the top, and for a table whose default and allow rules a narrower one has replaced.';
