create or replace function gateledger_private.without_credentials(value text, marker text)
returns text
language plpgsql stable parallel safe
set standard_conforming_strings = on
as $$
declare
  v_text text collate "C" := value;
  v_found integer;
begin
  if value is null or not gateledger_private.may_hold_credential(value) then
    return value;
  end if;
  -- Counting is quick, and replacing is not.
  v_found := regexp_count(v_text, gateledger_private.credential_pattern())
    + regexp_count(v_text, gateledger_private.labelled_credential_pattern());
  if v_found > 500 then
    perform gateledger_private.fail('too_large',
      format('One text holds %s credentials, and the limit is 500.', v_found),
      'Leave them out, or send fewer at a time.');
  end if;

  if strpos(v_text, 'PRIVATE KEY') > 0 then
    v_text := gateledger_private.without_private_keys(v_text, marker);
  end if;
  if v_found = 0 then
    return v_text;
  end if;
  v_text := regexp_replace(v_text, gateledger_private.credential_pattern(), '\1' || marker, 'g');
  return regexp_replace(v_text, gateledger_private.labelled_credential_pattern(), '\1\3\5' || marker || '\7', 'g');
end
$$;

comment on function gateledger_private.without_credentials is
  'Text, or the text of some JSON, with a marker for each well-known credential.';
