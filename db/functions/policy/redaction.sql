-- Taking secrets, and the values of named keys, out of a call.

create or replace function gateledger_private.mentions_key(payload jsonb, keys text[])
returns boolean
language plpgsql immutable parallel safe
as $$
declare
  v_text text;
  v_key text;
begin
  foreach v_key in array keys loop
    v_text := coalesce(v_text, gateledger_private.fold(payload::text));
    v_key := split_part(gateledger_private.fold(v_key), '.', 1);
    if v_key = '*' or strpos(v_text, to_jsonb(v_key)::text) > 0 then
      return true;
    end if;
  end loop;
  return false;
end
$$;

comment on function gateledger_private.mentions_key is
  'False when a payload surely has none of these keys, which is quicker to tell than where they are.';

create or replace function gateledger_private.redact_key(
  value jsonb, path text[], marker text, secrets jsonb[], out kept jsonb, out hidden jsonb
)
language plpgsql stable parallel safe
as $$
begin
  -- users.token is taken for users.*.token where users is a list, rather than keeping every token.
  if jsonb_typeof(value) = 'array' and path[1] !~ '^([*]|[0-9]+)$' then
    path := '*'::text || path;
  end if;
  if path[1] = '*' and jsonb_array_length(jsonb_path_query_array(value,
    case jsonb_typeof(value) when 'object' then '$.*' else '$[*]' end::jsonpath)) > 5000
  then
    perform gateledger_private.fail('too_large', 'The policy redacts inside a list or object of over 5,000 members.',
      'Send fewer at a time.');
  end if;

  kept := value;
  if path = '{}' then
    kept := to_jsonb(gateledger_private.numbered_marker(marker, array_position(secrets, value)));
    hidden := jsonb_build_array(value);
  elsif jsonb_typeof(value) = 'object' then
    select value || coalesce(jsonb_object_agg(member.key, inside.kept), '{}'),
      jsonb_path_query_array(jsonb_agg(inside.hidden), 'strict $[*][*]')
    into kept, hidden
    from jsonb_each(redact_key.value) member (key, item),
      gateledger_private.redact_key(member.item, path[2:], marker, secrets) inside
    where (path[1] = '*' or gateledger_private.fold(member.key) = path[1]) and inside.hidden is not null;
  elsif jsonb_typeof(value) = 'array' and value <> '[]' then
    select jsonb_agg(coalesce(inside.kept, member.item) order by member.n),
      jsonb_path_query_array(jsonb_agg(inside.hidden) filter (where inside.hidden is not null), 'strict $[*][*]')
    into kept, hidden
    from jsonb_array_elements(redact_key.value) with ordinality member (item, n)
    left join lateral (
      select * from gateledger_private.redact_key(member.item, path[2:], marker, secrets)
      where path[1] in ('*', (member.n - 1)::text)
    ) inside on true;
  end if;
end
$$;

comment on function gateledger_private.redact_key is
  'JSON with a marker at a folded path, numbered by its value''s place in secrets, and a list of what stood there.
  That is null when nothing did.';

create or replace function gateledger_private.ascii_escaped(value text)
returns text
language plpgsql immutable parallel safe
set standard_conforming_strings = on
as $$
begin
  if octet_length(value) = length(value) or length(value) > 1000 then
    return value;
  end if;
  return (
    select string_agg(case
      when code < 128 then letter
      when code <= 65535 then '\u' || lpad(to_hex(code), 4, '0')
      else '\u' || to_hex(55232 + (code >> 10)) || '\u' || to_hex(56320 + (code & 1023))
    end, '' order by n)
    from string_to_table(value, null) with ordinality letters (letter, n), ascii(letter) code
  );
end
$$;

comment on function gateledger_private.ascii_escaped is
  'Text of up to 1,000 characters as many JSON writers spell it, with an escape for all but ASCII.';

create or replace function gateledger_private.spellings_of(hidden jsonb)
returns setof text
language plpgsql immutable parallel safe
as $$
begin
  return query
  select distinct spelling
  from jsonb_array_elements(
      jsonb_path_query_array(hidden, 'strict $.** ? (@.type() == "string" || @.type() == "number")')) item,
    -- A diff puts a sign before each line.
    unnest((item #>> '{}') || string_to_array(item #>> '{}', chr(10))) piece,
    gateledger_private.trimmed(piece) plain,
    substr(left(to_jsonb(plain)::text, -1), 2) escaped,
    unnest(array[plain, escaped, gateledger_private.ascii_escaped(escaped)]) spelling
  -- One or two characters are repeated by chance.
  where length(plain) >= 3;
end
$$;

comment on function gateledger_private.spellings_of is
  'How text might repeat the strings and numbers in some JSON: whole or by line, plain or escaped.';

create or replace function gateledger_private.without_values(value text, hidden jsonb[], marker text)
returns text
language plpgsql immutable parallel safe
set standard_conforming_strings = on
as $$
declare
  -- The nth value's stand-in is the nth private-use character, so that no value is found inside another's marker.
  v_private_use constant integer := 1048576;
  v_word_start constant text := chr(2);
  v_phrase_start constant text := chr(3);
  v_spellings text[];
  v_stand_ins text[];
  v_text text collate "C" := value;
begin
  select array_agg(spelling order by length(spelling) desc, n),
    array_agg(chr(v_private_use + least(n, 65000)::integer) order by length(spelling) desc, n)
  into v_spellings, v_stand_ins
  from unnest(hidden) with ordinality h (item, n), gateledger_private.spellings_of(item) spelling
  where value is not null;
  if v_spellings is null then
    return value;
  end if;

  -- A search can cost the one length times the other. Past a bound, all of the text is withheld.
  if octet_length(array_to_string(v_spellings, ''))::bigint * octet_length(value) > 200000000 then
    return marker;
  end if;

  for n in 1 .. cardinality(v_spellings) loop
    v_text := replace(v_text, v_spellings[n], v_stand_ins[n]);
  end loop;
  -- A subject often holds a value cut short, which goes up to the end of its word or, if it has spaces, its line.
  for n in 1 .. cardinality(v_spellings) loop
    exit when length(v_spellings[n]) <= 12;
    v_text := replace(v_text, left(v_spellings[n], 12),
      v_stand_ins[n] || case when strpos(v_spellings[n], ' ') > 0 then v_phrase_start else v_word_start end);
  end loop;
  v_text := regexp_replace(v_text, v_word_start || '[^\s"'';&|]*|' || v_phrase_start || '[^\n]*', '', 'g');
  for n in 1 .. cardinality(v_spellings) loop
    v_text := replace(v_text, v_stand_ins[n],
      gateledger_private.numbered_marker(marker, ascii(v_stand_ins[n]) - v_private_use));
  end loop;
  return v_text;
end
$$;

comment on function gateledger_private.without_values is
  'Text with the nth marker wherever it repeats the nth hidden value, longest first, or the start of a long one.';

create or replace function gateledger_private.redact_call(
  inout payload jsonb, inout texts text[], keys text[], finds_secrets boolean, spared text[], marker text
)
language plpgsql stable
as $$
declare
  v_key text;
  v_path text[];
  v_hidden jsonb;
  v_secrets jsonb[] := array[]::jsonb[];
  v_listed integer;
  v_kept text;
  v_text jsonb;
begin
  foreach v_key in array keys loop
    v_path := string_to_array(gateledger_private.fold(v_key), '.');
    v_hidden := (gateledger_private.redact_key(payload, v_path, marker, '{}')).hidden;
    continue when v_hidden is null;
    v_secrets := v_secrets || array(select jsonb_array_elements(v_hidden) except select unnest(v_secrets) order by 1);
    payload := (gateledger_private.redact_key(payload, v_path, marker, v_secrets)).kept;
  end loop;
  v_listed := cardinality(v_secrets);

  if finds_secrets then
    select kept, secrets into payload, v_secrets
    from gateledger_private.without_secrets(payload, marker, true, spared, v_secrets);
  end if;

  v_kept := payload::text;
  for n in 1 .. cardinality(texts) loop
    continue when texts[n] is null;
    -- A found word that the payload still has elsewhere may be a program's name, and hiding it would keep no secret.
    texts[n] := gateledger_private.without_values(texts[n], array(
      select case when place <= v_listed or strpos(v_kept, left(secret #>> '{}', 12)) = 0 then secret end
      from unnest(v_secrets) with ordinality s (secret, place) order by place
    ), marker);
    if finds_secrets and gateledger_private.may_hold_secret(texts[n]) then
      select kept, secrets into v_text, v_secrets
      from gateledger_private.without_secrets(to_jsonb(texts[n]), marker, true, spared, v_secrets);
      texts[n] := v_text #>> '{}';
    end if;
  end loop;
end
$$;

comment on function gateledger_private.redact_call is
  'A payload and the texts that describe it, as they may be stored: without the values of these keys, and without the
  secrets that are found. One value has one marker throughout.';

create or replace function gateledger_private.with_plain_words(payload jsonb, marker text)
returns jsonb
language plpgsql immutable parallel safe
as $$
declare
  v_word text := translate(marker, '[:]', '');
  v_start text := rtrim(marker, ']');
begin
  -- In jsonb's text, a quote that opens a value follows a space or a bracket. One inside a string never does.
  return regexp_replace(regexp_replace(payload::text, e'\\' || v_start || '(?:-[0-9]+)?]', v_word, 'g'),
    '([ [])"' || v_word || '"', e'\\1"' || marker || '"', 'g')::jsonb;
end
$$;

comment on function gateledger_private.with_plain_words is
  'A redacted payload with a plain word for each marker inside longer text. A marker that is a whole value stays.';
