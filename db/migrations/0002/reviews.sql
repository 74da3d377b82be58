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

create table gateledger_private.thread_counts (
  id bigint generated always as identity primary key,
  threads bigint not null
);

comment on table gateledger_private.thread_counts is
  'How many threads were ever opened: the sum of its rows. Writers add rows, so none waits for a counter.';
