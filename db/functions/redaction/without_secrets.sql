create or replace function gateledger_private.run_variables(readable text)
returns text[]
language sql immutable parallel safe
return array(
  select distinct name[1] || '='
  from regexp_matches(readable collate "C",
    '(?:[;&|(`\n"]|\m(?:eval|exec|sudo|env|xargs|nohup|time|command|then|do|else)|-l?c|=\w+ ) *[\x02'']?[$][{]?(\w+)',
    'g') name
);

comment on function gateledger_private.run_variables is
  'The variables that a command may run as programs, as in TOKEN=reboot; $TOKEN. Each ends with =.';

create or replace function gateledger_private.without_secrets(
  value jsonb, marker text, guessing boolean, spared text[] default '{}',
  inout secrets jsonb[] default '{}', out kept jsonb
)
language plpgsql stable parallel safe
set standard_conforming_strings = on
as $$
declare
  v_text text collate "C" := gateledger_private.readable_json(value);
  v_lower text collate "C" := lower(v_text);
  v_kind record;
  v_places integer := 0;
  -- The text is cut at each find, so that the even parts are the finds.
  v_parts text[];
  v_word jsonb;
  v_before text;
  v_run text[];
  v_is_changed boolean := false;
begin
  for v_kind in
    select 'private key' as kind, false as is_guess, null as pattern where strpos(v_text, 'PRIVATE KEY') > 0
    union all
    select k.kind, k.is_guess, k.pattern from gateledger_private.secret_kinds k
    where (guessing or not k.is_guess) and v_lower like any (k.signs)
  loop
    continue when v_text !~ v_kind.pattern;
    -- Counting is quick, and replacing is not.
    v_places := v_places + coalesce(regexp_count(v_text, v_kind.pattern), regexp_count(v_text, '[A-Za-z0-9+/]{28,}'));
    if v_places > 5000 then
      perform gateledger_private.fail('too_large', 'Over 5,000 places here may hold a secret, which is the limit.',
        'Leave them out, or send fewer at a time.');
    end if;
    v_parts := string_to_array(case
      when v_kind.pattern is null then gateledger_private.with_private_keys_marked(v_text)
      else regexp_replace(v_text, v_kind.pattern, '\1' || chr(3) || '\2' || chr(3), 'g')
    end, chr(3));

    for n in 2 .. cardinality(v_parts) by 2 loop
      v_word := ('"' || gateledger_private.escaped_json(v_parts[n]) || '"')::jsonb;
      if v_kind.is_guess then
        v_before := right(concat(right(v_parts[n - 3], 120), v_parts[n - 2], v_parts[n - 1]), 120);
        continue when v_word #>> '{}' = any (spared)
          or not gateledger_private.is_likely_secret(v_kind.kind, v_before, v_parts[n], left(v_parts[n + 1], 1));
        v_run := coalesce(v_run, gateledger_private.run_variables(v_text));
        continue when regexp_substr(rtrim(v_before, e'''\x02'), '\w+=$') = any (v_run);
      end if;

      if array_position(secrets, v_word) is null then
        secrets := array_append(secrets, v_word);
      end if;
      v_parts[n] := format(case v_kind.kind when 'number' then '"%s"' else '%s' end,
        gateledger_private.numbered_marker(marker, array_position(secrets, v_word)));
      v_is_changed := true;
    end loop;
    v_text := array_to_string(v_parts, '');
  end loop;

  kept := value;
  if v_is_changed then
    kept := gateledger_private.escaped_json(v_text)::jsonb;
    if length(gateledger_private.readable_json(kept)) <> length(v_text) then
      perform gateledger_private.fail('invalid_argument',
        'Two keys are the same once a secret is replaced, so one of their values would be hidden.',
        'Send secrets as values.');
    end if;
  end if;
end
$$;

comment on function gateledger_private.without_secrets is
  'JSON with a marker for each known credential and, when guessing, for each likely secret but the spared words. A
  marker''s number is its value''s place in secrets, to which new ones are added.';
