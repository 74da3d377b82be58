create or replace function gateledger_app.leaf(
  kind text, id bigint, fields_1 jsonb, fields_2 jsonb, fields_3 jsonb default null
)
returns text
-- Not in SQL, whose inlining would build the fields once for each use.
language plpgsql stable parallel safe
as $$
begin
  -- A leaf has the lowest version that holds all of its row. So an old row keeps its bytes, and a value that is
  -- later put in one of its new columns changes them.
  if fields_3 @? 'strict $.* ? (@.type() != "null")' then
    return jsonb_build_object('v', 3, 'id', id, 'kind', kind,
      'fields', coalesce(fields_1, '{}') || coalesce(fields_2, '{}') || fields_3)::text;
  elsif fields_2 @? 'strict $.* ? (@.type() != "null")' then
    return jsonb_build_object('v', 2, 'id', id, 'kind', kind, 'fields', coalesce(fields_1, '{}') || fields_2)::text;
  end if;
  return jsonb_build_object('v', 1, 'id', id, 'kind', kind, 'fields', fields_1)::text;
end
$$;

comment on function gateledger_app.leaf is
  'The text that is hashed for a row: one line of JSON, as jsonb prints it. A row that is gone has null fields.';
