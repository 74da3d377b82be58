create or replace function gateledger_private.checked_pins(content text)
returns jsonb
language plpgsql stable strict
set standard_conforming_strings = on
as $$
declare
  v_hint constant text := 'Write at least one pin, as {"<file name>": {"<source key>": "<verdict>"}}.';
  v_text text;
  v_pins jsonb;
begin
  if octet_length(content) > 2 * 1024 * 1024 then
    perform gateledger_private.fail('too_large',
      format('The pins file has %s bytes, and the limit is 2 MiB.', octet_length(content)),
      'Split it, and import once with each part.');
  end if;
  v_text := ltrim(content, U&'\FEFF');
  if gateledger_private.trimmed(v_text) is null then
    perform gateledger_private.fail('invalid_json', 'The pins file is empty.', v_hint);
  end if;
  v_pins := gateledger_private.parse_json('The pins file',
    gateledger_private.checked_document('The pins file', v_text)::text);

  if jsonb_typeof(v_pins) <> 'object'
    or v_pins @? 'strict $.* ? (@.type() != "object")'
    or v_pins @? 'strict $.*.* ? (@.type() != "string" && @.type() != "null")'
    or not v_pins @? 'strict $.*.*'
  then
    perform gateledger_private.fail('invalid_argument',
      'The pins file does not map file names to source keys and verdicts.', v_hint);
  end if;
  return v_pins;
end
$$;

comment on function gateledger_private.checked_pins is
  'A pins file''s content as jsonb, or an error when it has another shape.';
