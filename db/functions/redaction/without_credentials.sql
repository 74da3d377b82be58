create or replace function gateledger_private.without_credentials(value text, marker text)
returns text
language plpgsql stable parallel safe
set standard_conforming_strings = on
as $$
declare
  v_text text collate "C" := value;
  v_pattern text;
  v_found integer := 0;
begin
  if value is null or not gateledger_private.may_hold_credential(value) then
    return value;
  elsif strpos(v_text, 'PRIVATE KEY') > 0 then
    v_text := gateledger_private.without_private_keys(v_text, marker);
  end if;

  for v_pattern in
    select k.pattern from gateledger_private.credential_kinds k
    where case when v_text like any (k.signs) then v_text ~ k.pattern end
  loop
    -- Counting is quick, and replacing is not.
    v_found := v_found + regexp_count(v_text, v_pattern);
    if v_found > 500 then
      perform gateledger_private.fail('too_large', 'One text holds over 500 credentials, which is the limit.',
        'Leave them out, or send fewer at a time.');
    end if;
    v_text := regexp_replace(v_text, v_pattern, '\1' || marker || '\3', 'g');
  end loop;
  return v_text;
end
$$;

comment on function gateledger_private.without_credentials is
  'Text, or the text of some JSON, with a marker for each well-known credential.';
