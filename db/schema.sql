create schema gateledger;
comment on schema gateledger is 'The public API. Its names and arguments are kept from release to release.';

create schema gateledger_private;
comment on schema gateledger_private is 'Tables, helpers and the server''s entry points. Any of it may change.';

-- Extensions that the database already has stay where they are. The others get a schema of their
-- own, because their functions are open to PUBLIC and ours are not.
create schema gateledger_extensions;
comment on schema gateledger_extensions is 'The extensions that gateledger had to add to this database.';

create extension if not exists fuzzystrmatch schema gateledger_extensions;
create extension if not exists pg_trgm schema gateledger_extensions;
create extension if not exists pgcrypto schema gateledger_extensions;

create type gateledger_private.principal as (id text, name text, via text);
comment on type gateledger_private.principal is
  'A caller. The id is "key:<id>" or "login:<name>", and via is the path that the call took.';

create type gateledger_private.decision_filter as (
  gate text,
  surface text,
  decision text,
  artifact_url text,
  artifact_query text,
  from_date date,
  to_date date,
  query text,
  with_human_feedback boolean,
  only_current boolean
);
comment on type gateledger_private.decision_filter is 'Checked and normalised filters. Null means absent.';

create type gateledger_private.bound_call as (function text, arguments jsonb, warnings text[]);
comment on type gateledger_private.bound_call is 'One of agent_functions, with its checked arguments.';
