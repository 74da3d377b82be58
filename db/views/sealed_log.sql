create or replace view gateledger.sealed_log as
select s.leaf_index, s.kind, s.row_id as id, s.leaf_hash, coalesce(
  (
    select gateledger_app.leaf_of(r, s.leaf_hash)
    from gateledger_private.sealable_rows r
    where r.kind = s.kind and r.row_id = s.row_id
  ),
  gateledger_app.leaf(s.kind, s.row_id, null, null)
) as leaf, (
  select gateledger_app.contents_of(r) from gateledger_private.sealable_rows r
  where r.kind = s.kind and r.row_id = s.row_id and r.salt is not null
) as contents
from gateledger_private.seals s;

comment on view gateledger.sealed_log is
  'Each sealed row: its place in the tree, its hash when it was sealed, and its leaf as the row stands now.';
comment on column gateledger.sealed_log.leaf is 'An erased leaf of version 1 or 2 has a stub in its place.';
comment on column gateledger.sealed_log.contents is
  'The line whose SHA-256 is the leaf''s contents_digest. Null once erased, and for a leaf that has no such digest.';

create or replace view gateledger.admin_events as
select id, created_at, action, subject, details, coalesce(person, login) as actor, login, person, self_declared_os_user
from gateledger_private.admin_events;

comment on view gateledger.admin_events is
  'Each change to keys, people, groups, gates, policy, webhooks and notices, each voiding of tokens, each import, '
  'each deleted session, and each erasure, export and download.';
comment on column gateledger.admin_events.actor is 'The signed-in person if there was one, and otherwise the login.';
comment on column gateledger.admin_events.self_declared_os_user is
  'Who the command line said was running it. Nothing checks this.';
