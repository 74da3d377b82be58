create table gateledger_private.token_uses (
  id bigint generated always as identity primary key,
  principal text not null,
  task_id text not null,
  review_id bigint references gateledger_private.reviews,
  refusal text,
  tool_name text,
  payload_sha256 text,
  created_at timestamptz not null default pg_catalog.clock_timestamp(),
  attempt_digest text,
  constraint token_uses_spend_names_review check (refusal is not null or review_id is not null)
);

-- This index is what makes a token single-use.
create unique index token_uses_once on gateledger_private.token_uses (review_id) where refusal is null;
create index token_uses_task on gateledger_private.token_uses (principal, task_id, id);

comment on table gateledger_private.token_uses is
  'Each attempt to spend a token. One with no refusal spent it. Append-only.';
comment on column gateledger_private.token_uses.attempt_digest is
  'The keyed digest of a spend''s attempt_id, by which its repeat is known.';
