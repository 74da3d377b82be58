create or replace view gateledger_private.row_sizes (kind, row_id, principal, stored_at, bytes) as
select 'request'::text, id, principal, created_at, pg_catalog.octet_length(r::text)
from gateledger_private.approval_requests r
union all
select 'event', id, principal, created_at, pg_catalog.octet_length(e::text) from gateledger_private.task_events e
union all
select 'token_use', id, principal, created_at, pg_catalog.octet_length(u::text) from gateledger_private.token_uses u
union all
select 'decision', id, principal, recorded_at, pg_catalog.octet_length(d::text) from gateledger_private.gate_decisions d
union all
select 'outcome', id, principal, recorded_at, pg_catalog.octet_length(o::text) from gateledger_private.outcomes o;

comment on view gateledger_private.row_sizes is 'Each row that a key can store, with its size as text.';
