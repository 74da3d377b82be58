create or replace function gateledger_private.rest_columns(view oid)
returns text[]
language sql stable parallel safe
return array(select a.attname::text from pg_attribute a where a.attrelid = view and a.attnum > 0 order by a.attnum);

comment on function gateledger_private.rest_columns is 'The names of a view''s columns, in order.';
