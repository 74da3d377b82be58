-- Pauses and quotas, as they stand.

create or replace view gateledger.quotas as
select
  k.name as key_name,
  q.bytes_a_day,
  case when q.resets_at > pg_catalog.statement_timestamp() then q.bytes_stored else 0 end as bytes_today
from gateledger_private.api_keys k
join gateledger_private.quotas q on q.principal = 'key:' || k.id
where k.revoked_at is null;

comment on view gateledger.quotas is
  'How much each live key may store in a day, and has stored since midnight UTC. Rows count once they are sealed.';

create or replace view gateledger.pauses as
select p.id, k.name as key_name, nullif(p.task_id, '') as task_id, p.paused_by, p.by_admin, p.paused_at
from gateledger_private.pauses p
left join gateledger_private.api_keys k on p.principal = 'key:' || k.id
where k.revoked_at is null;

comment on view gateledger.pauses is
  'What is paused: the whole gate when key_name is null, or a key, or one task of it.';
comment on column gateledger.pauses.by_admin is 'False for a pause by the key''s owner, who can lift only those.';
