create or replace function gateledger_private.redact_payload(
  payload jsonb, keys text[], secrets boolean, marker text, out kept jsonb, out hidden text[]
)
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_key text;
  v_redacted record;
  v_values jsonb[];
  v_text text collate "C";
  v_cleaned text collate "C";
begin
  kept := payload;
  foreach v_key in array keys loop
    v_redacted := gateledger_private.redact_key(kept, string_to_array(gateledger_private.fold(v_key), '.'), marker);
    if v_redacted.hidden is not null then
      kept := v_redacted.kept;
      v_values := v_values || v_redacted.hidden;
    end if;
  end loop;

  if secrets then
    -- JSON text has no raw control characters. With one for each escaped backslash, every other starts an escape.
    -- JSON inside a string, such as a key file, spells a line break \\n, and that becomes white space.
    v_text := replace(replace(kept::text, '\\', chr(1)), chr(1) || 'n', chr(2) || chr(11));
    v_cleaned := gateledger_private.without_credentials(v_text, marker);
  end if;
  if v_cleaned <> v_text then
    v_values := v_values || gateledger_private.credentials_in(v_text);
    v_cleaned := replace(replace(v_cleaned, chr(2) || chr(11), chr(1) || 'n'), chr(1), '\\');
    kept := v_cleaned::jsonb;
    if length(kept::text) <> length(v_cleaned) then
      perform gateledger_private.fail('invalid_argument',
        'Two keys of the payload differ only in a credential, so one of their values would be hidden.',
        'Send credentials as values.');
    end if;
  end if;
  hidden := case when v_values is null then '{}' else gateledger_private.spellings_of(to_jsonb(v_values)) end;
end
$$;

comment on function gateledger_private.redact_payload is
  'A payload as it may be stored, and the spellings of what was taken from it.';
