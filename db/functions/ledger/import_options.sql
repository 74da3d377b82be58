-- Checking an import's options, and what a file's name says.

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

create or replace function gateledger_private.checked_fields(fields jsonb)
returns jsonb
language plpgsql stable strict
as $$
declare
  v_known constant text[] := array['artifact_url', 'decided_at', 'decision', 'producing_session_url', 'title'];
  v_fields jsonb := '{}'::jsonb;
  v_field record;
begin
  if jsonb_typeof(fields) <> 'object' or fields @? 'strict $.* ? (@.type() != "string")' then
    perform gateledger_private.fail('invalid_argument', 'fields does not map fields to keys.',
      'Write it as {"decided_at": "ts"}.');
  end if;
  for v_field in select * from jsonb_each_text(fields) loop
    v_fields := v_fields || jsonb_build_object(
      gateledger_private.checked_choice('A field', v_field.key, v_known, required => true),
      gateledger_private.checked_text('The key for ' || v_field.key, v_field.value, 200, required => true));
  end loop;
  return nullif(v_fields, '{}');
end
$$;

comment on function gateledger_private.checked_fields is
  'For each field that is mapped, the key of the entries that holds it.';

create or replace function gateledger_private.ledger_of_file(
  name text, given_gate text, given_surface text, out gate text, out surface text, out why_not text
)
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_stem text := substring(gateledger.normalize_surface(name) from '^([a-z].*_gate_.+)_ledger\.jsonl?$');
  v_gate text;
  v_surface text;
begin
  select g.name, substr(v_stem, length(spelling || '_gate_') + 1) into v_gate, v_surface
  from gateledger_private.gates g, unnest(g.name || g.aliases) spelling
  -- An alias such as pr_merge_gate would swallow the start of a surface such as gate_keeper.
  where starts_with(v_stem, spelling || '_gate_') and (spelling = g.name or spelling !~ '_gate$')
  order by length(spelling) desc limit 1;

  if coalesce(v_gate, given_gate, given_surface) is null then
    why_not := case
      when v_stem is null then 'Its name is not <GATE>_GATE_<SURFACE>_LEDGER.json or .jsonl.'
      else format('The gate %s is not registered.', gateledger_private.quoted(split_part(v_stem, '_gate_', 1)))
    end;
    return;
  end if;

  if v_gate is null and (given_gate is null or given_surface is null) then
    perform gateledger_private.fail('invalid_argument',
      format('Its name gives no registered gate and no surface, so the %s is required too.',
        case when given_gate is null then 'gate' else 'surface' end),
      'Give both the gate and the surface, or name the file <GATE>_GATE_<SURFACE>_LEDGER.json.');
  end if;

  gate := (gateledger_private.writable_gate(
    gateledger_private.checked_text('gate', coalesce(given_gate, v_gate), 200, required => true)
  )).name;
  surface := gateledger_private.checked_text(
    'surface', gateledger.normalize_surface(coalesce(given_surface, v_surface)), 200, required => true
  );

  -- A later import of the whole folder would add every entry again, under the gate and surface of the name.
  if gate <> v_gate or surface <> v_surface then
    perform gateledger_private.fail('invalid_argument',
      format('Its name gives the gate %s and the surface %s, not %s and %s.',
        v_gate, gateledger_private.quoted(v_surface), gate, gateledger_private.quoted(surface)),
      'Leave the gate and surface out, or rename the file.');
  end if;
end
$$;

comment on function gateledger_private.ledger_of_file is
  'The gate and surface that a file holds, or why it is no ledger.';
