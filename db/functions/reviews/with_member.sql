create or replace function gateledger_private.with_member(object_text text, name text, json_text text)
returns text
language sql stable parallel safe
return coalesce(left(object_text, -1) || ', ' || to_json(name) || ': ' || json_text || '}', object_text);

comment on function gateledger_private.with_member is
  'The text of an object that is not empty, with one more member unless that is null. As jsonb, each such step would
  unpack the whole.';
