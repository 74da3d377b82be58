create or replace function gateledger_private.compile_regex(place text, condition jsonb)
returns jsonb
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_regex text := replace(condition ->> 'value', '\\', '');
begin
  -- Such a rule would load, and then never match what its author meant.
  if v_regex ~ '\\[bB]' then
    perform gateledger_private.policy_fault(place, 'in a Postgres regex \b is a backspace',
      'Write \y for a word boundary.');
  end if;
  perform regexp_like('', condition ->> 'value');

  -- Postgres matches in one pass over the text, but for these two. Longer text than this is in doubt.
  return jsonb_strip_nulls(jsonb_build_object('longest', case
    when v_regex ~ '\\[1-9]' then 256  -- A back reference.
    when v_regex ~ '\(\?<?[=!]' then 4096  -- A look ahead or behind.
  end));
exception when invalid_regular_expression then
  perform gateledger_private.policy_fault(place, sqlerrm, 'Rules use Postgres regular expressions.');
  return null;
end
$$;

comment on function gateledger_private.compile_regex is 'Checks a regex, and bounds the text that a slow one reads.';

create or replace function gateledger_private.regex_holds(condition jsonb, value jsonb)
returns boolean
language sql immutable
return case when jsonb_typeof(value) = 'string' then (value #>> '{}') collate "und-x-icu" ~ (condition ->> 'value') end;

comment on function gateledger_private.regex_holds is 'Whether the regex is found in a string.';
