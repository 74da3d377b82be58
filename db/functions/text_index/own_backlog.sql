create or replace function gateledger_private.indexed_through()
returns bigint
language sql stable
return coalesce(nullif(current_setting('gateledger.indexed_through', true), ''), '0')::bigint;

comment on function gateledger_private.indexed_through is
  'The last decision that this transaction indexed. Nothing can clear away the rows that an open transaction has
  deleted, so a long one, such as an import, reads the queue from there.';

create or replace function gateledger_private.own_backlog(principal text, after bigint, at_most integer)
returns table (id bigint, bytes integer)
language sql stable
begin atomic
  select q.id, q.bytes from gateledger_private.index_queue q
  where q.principal = own_backlog.principal and q.id > after order by q.id limit at_most;
end;

comment on function gateledger_private.own_backlog is 'The oldest of a caller''s queued decisions.';
