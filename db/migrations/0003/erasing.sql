-- Contents can be erased. A row that is not yet sealed gets a salt, and so a leaf of version 3.
alter table gateledger_private.approval_requests
  add column salt uuid, add column contents_digest bytea, add column erasure_id bigint;
alter table gateledger_private.approval_requests alter column salt set default pg_catalog.gen_random_uuid();
update gateledger_private.approval_requests t set salt = pg_catalog.gen_random_uuid()
where not exists (select from gateledger_private.seals s where s.kind = 'request' and s.row_id = t.id);

alter table gateledger_private.reviews
  add column salt uuid, add column contents_digest bytea, add column erasure_id bigint;
alter table gateledger_private.reviews alter column salt set default pg_catalog.gen_random_uuid();
update gateledger_private.reviews t set salt = pg_catalog.gen_random_uuid()
where not exists (select from gateledger_private.seals s where s.kind = 'review' and s.row_id = t.id);

alter table gateledger_private.task_events
  add column salt uuid, add column contents_digest bytea, add column erasure_id bigint;
alter table gateledger_private.task_events alter column salt set default pg_catalog.gen_random_uuid();
update gateledger_private.task_events t set salt = pg_catalog.gen_random_uuid()
where not exists (select from gateledger_private.seals s where s.kind = 'event' and s.row_id = t.id);

alter table gateledger_private.token_uses
  add column salt uuid, add column contents_digest bytea, add column erasure_id bigint;
alter table gateledger_private.token_uses alter column salt set default pg_catalog.gen_random_uuid();
update gateledger_private.token_uses t set salt = pg_catalog.gen_random_uuid()
where not exists (select from gateledger_private.seals s where s.kind = 'token_use' and s.row_id = t.id);

alter table gateledger_private.gate_decisions
  add column salt uuid, add column contents_digest bytea, add column erasure_id bigint;
update gateledger_private.gate_decisions t set salt = pg_catalog.gen_random_uuid()
where not exists (select from gateledger_private.seals s where s.kind = 'decision' and s.row_id = t.id)
  and t.gate = 'tool_call';

comment on column gateledger_private.approval_requests.salt is
  'Hashed with the contents, here and in the other tables that have them. Null once erased, and in an older leaf.';
comment on column gateledger_private.approval_requests.contents_digest is 'Kept for the leaf, once the contents go.';
comment on column gateledger_private.approval_requests.erasure_id is 'The admin event that erased the contents.';

create index webhook_outbox_thread on gateledger_private.webhook_outbox ((body ->> 'thread_id'))
  where webhook_id is not null;

create table gateledger_private.stub_lists (
  id bigint generated always as identity primary key,
  digests text[] not null,
  is_last boolean not null
);

comment on table gateledger_private.stub_lists is
  'The SHA-256 of each stub that may stand for a leaf of version 1 or 2. Only the upgrade from them writes here.';
comment on column gateledger_private.stub_lists.is_last is 'No list that is sealed after this one counts.';

create table gateledger_private.erasing_passes (
  kind text primary key,
  after_id bigint not null default 0,
  first_left_id bigint,
  rests_until timestamptz not null default '-infinity'
);

insert into gateledger_private.erasing_passes (kind) values ('request'), ('event'), ('token_use');

comment on table gateledger_private.erasing_passes is 'How far keep_days has come through each table.';
comment on column gateledger_private.erasing_passes.first_left_id is
  'The first row that this pass has left whole, where the next one starts.';
