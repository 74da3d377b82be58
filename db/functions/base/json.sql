-- Reading JSON text exactly as it was sent.

create or replace function gateledger_private.duplicate_key(source text, parsed jsonb)
returns text
language plpgsql immutable strict parallel safe
set standard_conforming_strings = on
as $$
declare
  v_source text := source;
  v_printed text := parsed;
begin
  -- Parsing keeps every colon, in strings and between them, unless it drops a member. So counting them is enough
  -- to tell, once those that were written as escapes are spelled out.
  if strpos(source, '\u003') > 0 then
    v_source := replace(replace(replace(source, '\\', ''), '\u003a', ':'), '\u003A', ':');
  end if;
  if octet_length(v_source) - octet_length(replace(v_source, ':', ''))
    = octet_length(v_printed) - octet_length(replace(v_printed, ':', ''))
  then
    return null;
  end if;

  -- One pass over the strings and braces. A key belongs to the latest object that was opened at its depth.
  return (
    with tokens as (
      select n, hit[1] collate "C" as token,
        sum(case hit[1] when '{' then 1 when '}' then -1 else 0 end) over (order by n) as depth
      from regexp_matches(source, '"(?:[^"\\]|\\.)*"\s*:?|[{}]', 'g') with ordinality t (hit, n)
    ), placed as (
      select token, max(n) filter (where token = '{') over (partition by depth order by n) as object
      from tokens where token = '{' or token like '%:'
    )
    select left(token, -1)::jsonb #>> '{}' from placed where token <> '{'
    group by object, 1 having count(*) > 1
    limit 1
  );
end
$$;

comment on function gateledger_private.duplicate_key is
  'A key that some object of the JSON text holds twice, which its parsed form hides.';

create or replace function gateledger_private.json_parts(source text)
returns integer
language sql immutable strict parallel safe
return (
  select length(skeleton) - length(translate(skeleton, '[{,', ''))
  from regexp_replace(replace(replace(source, '\\', ''), '\"', ''), '"[^"]*"?', '', 'g') skeleton
);

comment on function gateledger_private.json_parts is
  'How many lists, objects and commas JSON text has, without parsing it. Each takes two characters to print.';

create or replace function gateledger_private.parse_json(name text, source text)
returns jsonb
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_value jsonb;
  v_detail text;
  v_duplicate text;
begin
  -- Parsing takes up to 600 bytes for each part, so what could never fit 512 KiB is refused before that.
  if octet_length(source) > 256 * 1024 then
    if octet_length(source) > 4 * 1024 * 1024 or gateledger_private.json_parts(source) > 270000 then
      perform gateledger_private.fail('too_large', format('%s holds more than the limit of 512 KiB.', name),
        'Link to bulky content instead.');
    end if;
  end if;

  begin
    v_value := source::jsonb;
  exception
    when untranslatable_character then
      perform gateledger_private.fail('invalid_json',
        format('%s holds \u0000 (a NUL character), which Postgres cannot store.', name), 'Remove it.');
    when numeric_value_out_of_range then
      perform gateledger_private.fail('invalid_json',
        format('%s holds a number too large to store.', name), 'Send it as a string.');
    when statement_too_complex then
      perform gateledger_private.fail('invalid_json', format('%s is nested too deeply.', name),
        'Flatten it. An entry or payload may have 64 levels.');
    when invalid_text_representation then
      get stacked diagnostics v_detail = pg_exception_detail;
      perform gateledger_private.fail('invalid_json',
        format('%s is not valid JSON: %s', name, gateledger_private.visible(gateledger_private.clip(v_detail, 200))),
        'Correct it and send it again.');
  end;

  -- Wide enough for any envelope around an entry or payload, whose own bounds are checked later.
  v_value := gateledger_private.checked_json(name, v_value, 72, 2 * 1024 * 1024);

  v_duplicate := gateledger_private.duplicate_key(source, v_value);
  if v_duplicate is not null then
    perform gateledger_private.fail('invalid_json',
      format('%s has a duplicate key, %s.', name, gateledger_private.quoted(v_duplicate)),
      'Give each key once: parsers disagree on which value counts.');
  end if;
  return v_value;
end
$$;

comment on function gateledger_private.parse_json is
  'Outside text as jsonb, or an error that names what jsonb would refuse or lose.';
