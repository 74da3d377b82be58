create or replace function gateledger_private.parse_body(body bytea)
returns jsonb
language plpgsql stable
as $$
declare
  v_text text;
  v_body jsonb;
begin
  begin
    v_text := gateledger_private.trimmed(convert_from(body, 'UTF8'));
  exception when character_not_in_repertoire then
    perform gateledger_private.fail('invalid_json', format('The body is not UTF-8 text: %s.', sqlerrm),
      'Save it as UTF-8.');
  end;

  v_body := gateledger_private.parse_json('The body', coalesce(v_text, '{}'));
  if jsonb_typeof(v_body) <> 'object' then
    perform gateledger_private.fail('invalid_json', format('The body is a JSON %s.', jsonb_typeof(v_body)),
      'Send an object.');
  end if;
  return v_body;
end
$$;

comment on function gateledger_private.parse_body is 'A request''s bytes as a JSON object.';
