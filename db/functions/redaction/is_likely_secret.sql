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
      '|\m(?:sudo|doas|env|exec|xargs|time|timeout|nice|nohup|stdbuf|watch|strace|flock|sshpass)'
      '(?:[ ",]+-[^ ]*(?:[ ",]+[^- ][^ ]*)?)*[ ",]+-[^ ]+[ ",]+)[\w-]+(?:: ?[a-z]+|:| =)?[ ",]+$')
      and v_before !~ '(?:--header=|[>] )[\x02'']?[A-Z][\w-]+: [A-Za-z ]*$'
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
