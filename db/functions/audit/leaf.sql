create or replace function gateledger_private.leaf(kind text, id bigint, fields jsonb)
returns text
language sql stable parallel safe
return jsonb_build_object('v', 1, 'id', id, 'kind', kind, 'fields', fields)::text;

comment on function gateledger_private.leaf is
  'The text that is hashed for a row: one line of JSON, as jsonb prints it. A row that is gone has null fields.';
