create table gateledger_private.sessions (
  id text not null constraint sessions_id_length check (pg_catalog.length(id) between 1 and 200),
  first_seen_at timestamptz not null default pg_catalog.now()
);

-- With no primary key, a publication could not otherwise carry its deletes.
alter table gateledger_private.sessions replica identity full;

-- Not unique: a writer would have to wait for any open transaction that was first to use the same session.
create index sessions_id on gateledger_private.sessions (id);

comment on table gateledger_private.sessions is 'The agent sessions that have recorded a decision, each at least once.';
