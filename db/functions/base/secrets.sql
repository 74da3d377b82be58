-- Finding secrets in text, and putting markers in their place.

-- Every request passes through this function, so the signs are written into it as constants. LIKE on bytes takes a
-- third of the time that it takes on text, and half that of one regular expression for them all.
do $$
begin
  execute (
    select pg_catalog.format($sql$
      create or replace function gateledger_private.may_hold_secret(value text, guessing boolean default true)
      returns boolean
      language sql stable parallel safe
      -- Names that start with task- or ask-, as our clients' do, would otherwise have the sign sk-.
      return convert_to(lower(replace(value collate "C", 'ask-', 'a-')), 'UTF8')
        like any (case when guessing then %L::bytea[] else %L::bytea[] end)
    $sql$,
      pg_catalog.array_agg(distinct bytes),
      pg_catalog.array_agg(distinct bytes) filter (where not is_guess) || '%private key%'::bytea)
    from gateledger_private.secret_kinds, pg_catalog.unnest(signs) sign, pg_catalog.convert_to(sign, 'UTF8') bytes
  );
end
$$;

comment on function gateledger_private.may_hold_secret is 'False when without_secrets() would surely change nothing.';

create or replace function gateledger_private.readable_json(value jsonb)
returns text
language sql immutable parallel safe
-- JSON text has no raw control characters, so these can all be put back.
return replace(replace(replace(replace(replace(value::text,
  '\\', chr(1)), '\"', chr(2)), '\n', chr(10)), '\r', chr(13)), '\t', chr(9));

comment on function gateledger_private.readable_json is
  'The text of some JSON with one character for each common escape, so that a pattern never cuts one in two.';

create or replace function gateledger_private.escaped_json(readable text)
returns text
language sql immutable parallel safe
return replace(replace(replace(replace(replace(readable,
  chr(9), '\t'), chr(13), '\r'), chr(10), '\n'), chr(2), '\"'), chr(1), '\\');

comment on function gateledger_private.escaped_json is 'The JSON text that readable_json was given.';

create or replace function gateledger_private.numbered_marker(marker text, number integer)
returns text
language sql immutable parallel safe
return case when number > 1 then replace(marker, ']', '-' || number::text || ']') else marker end;

comment on function gateledger_private.numbered_marker is
  'The marker of a row''s nth secret. The number tells two values apart, and tells nothing of either.';

create or replace function gateledger_private.with_private_keys_marked(readable text)
returns text
language plpgsql immutable parallel safe
set standard_conforming_strings = on
as $$
declare
  -- Anyone can write BEGIN and END around a command. So a line goes only if it is base64 with four capitals, and one
  -- of the long lines that directly follow BEGIN, or the last after those. A key file spells its line breaks \n.
  v_base64 constant text := '(?:[a-z0-9+/]*[A-Z]){4}[A-Za-z0-9+/]';
  v_break constant text := '(?:\s|\x01[nr])';
  v_long_line constant text := '(\x01[nr]|[^A-Za-z0-9+/\x01])(' || v_base64 || '{24,}=*)';
  v_last_line constant text := '(\x03' || v_break || '+)(' || v_base64 || '*=*)(?=' || v_break || '*$)';
  v_gap constant text := '(?:' || v_break || '|["'',>\x01\x02-])+';
  v_opening constant text := '^[A-Z ]*PRIVATE KEY(?: BLOCK)?-----'
    || '(?:' || v_gap || '(?:Proc-Type|DEK-Info|Version|Comment): [A-Za-z0-9 .,()-]*)*'
    || '(?:' || v_gap || '[A-Za-z0-9+/]{28,}=*)+';
  v_marked constant text := '\1' || chr(3) || '\2' || chr(3);
begin
  return (
    select string_agg(
      case when n > 1 and opening is not null then
        regexp_replace(regexp_replace(opening, v_long_line, v_marked, 'g') || substr(body, length(opening) + 1),
          v_last_line, v_marked) || substr(part, length(body) + 1)
      else part end,
      '-----BEGIN ' order by n)
    from string_to_table(readable collate "C", '-----BEGIN ') with ordinality parts (part, n),
      split_part(part, '-----END', 1) body,
      regexp_substr(body, v_opening) opening
  );
end
$$;

comment on function gateledger_private.with_private_keys_marked is
  'Text with chr(3) on both sides of each line of a PEM private key.';

create or replace function gateledger_private.is_likely_secret(kind text, before text, word text, after text)
returns boolean
language plpgsql immutable parallel safe
set standard_conforming_strings = on
as $$
declare
  v_before text collate "C" := before;
  v_word text collate "C" := word;
  -- The label is the name, and the joint is what stands between it and the word.
  v_label text collate "C" := rtrim(before, e' :=>"'']\x01\x02');
  v_joint text collate "C" := substr(before, length(v_label) + 1);
  v_name text collate "C";
  v_options constant text := '(?: +-[^ ]+| +-[a-zA-Z]*[FJilop] +[^ ]+)*';
  v_is_quoted boolean := right(before, 1) in ('"', '''', chr(2));
  v_is_random boolean := v_word ~ '[0-9]' and v_word ~ '[A-Za-z]' and length(word) >= 8;
begin
  -- A variable, a placeholder, a switch, a path, a link, a wallet's address, or a marker.
  if v_word ~* ('^(?:[-=$%@]|\[redacted|[<{]|[.*…_/~]+$|(?:true|false|null|nil|none|undefined|yes|no|on|off)$'
    '|[a-z]+://|0x[0-9a-f]{40}$|[.~]+/)|[$][({]')
      and not (v_is_random and v_word ~ '^[-%@][^%-]*$|^[$][0-9][a-z][$]')
    or v_word ~ '^/[A-Za-z.][a-z0-9._-]*(?:/|$)'
    -- A host, or what an alias runs.
    or v_joint = ':' and v_word like '%@%' or v_before ~ 'alias [\w-]+=.?$'
    -- Part of an expression, or the first of several words in quotes.
    or kind <> 'key' and (left(after, 1) in ('(', '[', '{', '`') or left(after, 1) = '<' and v_joint not in ('=', '>'))
    or kind in ('setting', 'option', 'bare header') and v_is_quoted and left(after, 1) in (' ', e'\t', e'\n')
  then
    return false;
  end if;

  -- After a space, the word could be a program: in A=token: reboot, or in sudo -p --password reboot.
  if v_joint like '% %' and v_joint not like '%": %' or v_joint = '", "' then
    if translate(v_before, e'''\x02', '') ~* ('(?:=|[<>] *|\x01 '
      '|\m(?:sudo|doas|env|exec|xargs|time|timeout|nice|nohup|stdbuf|watch|strace|flock|sshpass|chroot|setsid|ionice'
      '|taskset|unshare|nsenter|runuser)'
      '(?:[ ",]+-[^ ]*(?:[ ",]+[^- ][^ ]*)?)*[ ",]+-[^ ]+[ ",]+)[\w-]+(?:: ?[a-z]+|:| =)?[ ",]+$')
      and v_before !~ '(?:--header=|[>] )[\x02'']?[A-Z][\w-]+: [A-Za-z ]*$'
    then
      return false;
    -- These take one operand before the program, as in ssh h --token reboot.
    elsif translate(v_before, e'''",\x02', '')
      ~ ('\m(?:ssh|timeout|flock|chroot)' || v_options || '(?: +[^- ][^ ]*)?' || v_options || ' +-[\w-]+ +$')
    then
      return false;
    end if;
  end if;

  if kind = 'bare header' then
    return v_is_random and left(after, 1) <> ' ';
  elsif kind not in ('key', 'setting', 'option') then
    return true;
  end if;

  v_name := regexp_substr(replace(v_label, '", "value', ''), '[\w.-]*$');
  v_name := regexp_replace(v_name, '_(?:prod|live|staging|dev|[0-9])$', '', 'i');
  -- Most keys are no secret, nor is the token for a next page. Nor is the word after a switch.
  if v_name ~* ('(?:public|publishable|pub|page|next|continuation|cursor|sort|cache|partition|primary|foreign'
    '|idempotency|storage|first|second|_eos|_bos|_pad)[_-]?(?:key|token|pass)$'
    '|^--(?:no|with|ask|use|show|skip|prompt|reset)-')
    or v_name ~* 'key$' and not (
      v_name ~* '(?:api|access|secret|private|license|signing|encryption|master|auth|app|account|subscription)[_-]?key$'
      or v_name ~ '_KEY$' and (v_joint not like '% %' or kind = 'key' or v_is_random)
      or v_before ~ '[?&]key=$' and v_is_random
    )
    -- A working directory.
    or kind = 'key' and lower(v_name) = 'pwd' and v_word ~ '^[^0-9]*$|[/\x01]'
    -- The name of a currency, or of the variable that holds the secret.
    or lower(ltrim(v_name, '-')) = 'token' and v_word ~ '^[A-Z]{2,5}$'
    or v_word ~ '^[A-Z][A-Z_]*_(?:KEY|TOKEN|SECRET|PASSWORD)$'
  then
    return false;
  end if;

  -- A literal, an option, a query, a variable of the environment or a header.
  if v_is_quoted or kind = 'option' or v_name ~ '^--|^[Xx]-|^[Aa][Pp][Ii]-'
    or v_joint = '=' and (v_name !~ '[a-z]' or v_before ~ '[?&][\w.-]+=$')
  then
    return true;
  end if;
  -- The rest may be code or prose: password=args.password, token: string, the secret: it works.
  return v_word !~* ('^[a-z_$.?!*]*(?:pass|pwd|secret|token|key)[a-z_$.?!:]*$|^[a-z_]\w*[?!]?[.:]+[a-z_][a-z_.:]*$'
    '|^(?:str|string|text|bytes[0-9]*|u?int[0-9]*(?:array)?|number|bool|boolean|any|unknown|object|varchar)[?!]?$')
    and (v_is_random and v_word !~ '^[A-Za-z_]{4,}[0-9]{1,3}[A-Z][a-z]+$'
      or left(after, 1) not in (',', ')', '}')
        and (v_joint = '='
          -- The name and the word have a line to themselves.
          or v_before ~ '[\n"''\x02][\s#-]*[\w.-]+[ :=]+$' and v_word ~ '^[^A-Z]*[^.:?]$'
            and left(after, 1) in (e'\n', e'\r', '"', '''', chr(2))));
end
$$;

comment on function gateledger_private.is_likely_secret is
  'Whether a word that a guess of this kind has found is a secret, by the text on its two sides.';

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

create or replace function gateledger_private.json_without_credentials(value jsonb, marker text default '[redacted]')
returns jsonb
language plpgsql stable parallel safe
as $$
begin
  if gateledger_private.may_hold_secret(value::text, guessing => false) then
    return (gateledger_private.without_secrets(value, marker, guessing => false)).kept;
  end if;
  return value;
end
$$;

comment on function gateledger_private.json_without_credentials is
  'JSON with a marker for each known credential. The same JSON gives the same result, and a result is left as it is.';

create or replace function gateledger_private.without_credentials(value text, marker text default '[redacted]')
returns text
language sql stable parallel safe
return gateledger_private.json_without_credentials(to_jsonb(value), marker) #>> '{}';

comment on function gateledger_private.without_credentials is 'Text with a marker for each known credential.';

create or replace function gateledger_private.checked_prose(
  name text, value text, max_length integer, required boolean default false
)
returns text
language sql stable
return gateledger_private.without_credentials(gateledger_private.checked_text(name, value, max_length, required));

comment on function gateledger_private.checked_prose is
  'A text argument as checked_text gives it, with a marker for each known credential.';

create or replace function gateledger_private.refuse_credential(name text, value text)
returns void
language plpgsql stable
as $$
begin
  if gateledger_private.without_credentials(value) <> value then
    perform gateledger_private.fail('invalid_argument', format('%s holds what looks like a credential.', name),
      'Those are kept out of the record, and a name cannot be redacted. Give another.');
  end if;
end
$$;

comment on function gateledger_private.refuse_credential is
  'Refuses a name that holds a credential. Rows are found by their names, so a marker cannot stand in one.';
