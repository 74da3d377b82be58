-- Cutting a file into entries.

create or replace function gateledger_private.typed_character_hint(syntax_error text)
returns text
language sql immutable parallel safe
return case
  when syntax_error ~ 'Token "[\u2018-\u201e'']' then 'JSON needs straight double quotes, not curly or single ones.'
  when syntax_error ~ 'Token "[\u00a0\u2000-\u200a\u202f\u3000]'
    then 'It starts with a no-break or wide space, where JSON needs a plain one.'
end;

comment on function gateledger_private.typed_character_hint is
  'Names the cause when JSON breaks at a character that looks right, as word processors and web pages leave them.';

create or replace function gateledger_private.checked_document(name text, content text)
returns json
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_detail text;
  v_context text;
  v_where text[];
begin
  -- Unlike jsonb, json checks only the syntax, which leaves each entry to stand or fall alone.
  return content::json;
exception
  when statement_too_complex then
    perform gateledger_private.fail('invalid_json', name || ' is nested too deeply to read.',
      'An entry may have 64 levels.');
    return null;
  when invalid_text_representation then
    get stacked diagnostics v_detail = pg_exception_detail, v_context = pg_exception_context;
    v_where := regexp_match(split_part(v_context, E'\n', 1), '([0-9]+)[^:]*: ?(.*)');
    perform gateledger_private.fail('invalid_json',
      format('%s is not valid JSON at line %s%s: %s', name, v_where[1],
        ', near ' || gateledger_private.quoted(gateledger_private.trimmed(v_where[2])),
        gateledger_private.visible(gateledger_private.clip(v_detail, 200))),
      case
        when left(content, 1048576) ~ '^\s*\{[^\n]*\}\s*\n\s*\{' then 'If it is JSON Lines, end its name in .jsonl.'
        when v_where[2] ~ '^\s*`' then 'Remove the code fence around it.'
        when v_where[2] ~ '(^|\s)[/#]\.*$' then 'JSON has no comments: remove this one.'
        when v_detail ~ 'but found "[]}]"' then 'If a comma follows the last item, remove it.'
        else coalesce(gateledger_private.typed_character_hint(v_detail),
          'Mend it or, if it was still being written, import again.')
      end);
    return null;
end
$$;

comment on function gateledger_private.checked_document is
  'A file as json, or an error that says where its syntax breaks.';

create or replace function gateledger_private.wrapped_array(document json, artifact_key text)
returns json
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  -- json_each refuses \u0000 anywhere below it, so \u is masked meanwhile, by a text that the document cannot hold.
  v_mask text := '\/' || left(encode(sha256(convert_to(document::text, 'UTF8')), 'hex'), 16);
  v_found record;
begin
  select
    bool_or(key in (artifact_key, 'decision', 'decided_at', 'human_feedback')) as is_entry,
    array_agg(value) filter (where holds_objects) as arrays,
    min(key) filter (where holds_objects and not (holds_ratings or is_named)) as stray,
    min(key) filter (where json_typeof(value) = 'object'
      and value::text ~ '\[\s*\{.*"(decision|decided_at)"\s*:') as nested,
    bool_or(json_typeof(value) = 'array') and (count(*) = 1 or bool_or(json_typeof(value) = 'array' and is_named))
      and bool_and(value::text ~ '^([^[{]|[[{]\s*[]}])') as is_empty
  into v_found
  from json_each(replace(document::text, '\u', v_mask)::json), lateral (
    select count(*) > 0, bool_or(coalesce(item -> artifact_key, item -> 'decision', item -> 'decided_at') is not null),
      key ~* 'entries|decisions|ledger|ratings'
    from json_array_elements(case json_typeof(value) when 'array' then value end) item
    where json_typeof(item) = 'object'
  ) member (holds_objects, holds_ratings, is_named);

  if v_found.is_entry then
    perform gateledger_private.fail('invalid_json', 'The file holds one entry, not an array of them.',
      'Put it in [ and ].');
  elsif v_found.nested is not null then
    perform gateledger_private.fail('invalid_json',
      format('The file has entries nested inside %s.', gateledger_private.quoted(v_found.nested)),
      'Keep them all in one array, as {"entries": [...]} does.');
  elsif v_found.is_empty then
    return '[]'::json;
  elsif cardinality(v_found.arrays) is distinct from 1 then
    perform gateledger_private.fail('invalid_json',
      format('The file is an object that wraps %s arrays of entries.', coalesce(cardinality(v_found.arrays), 0)),
      'It must wrap exactly one, as {"entries": [...]} does.');
  elsif v_found.stray is not null then
    -- Such as the "errors" of a failed download, which must not become rows.
    perform gateledger_private.fail('invalid_json',
      format('Nothing in the array %s has "%s", "decision" or "decided_at".', gateledger_private.quoted(v_found.stray),
        artifact_key),
      'If it does hold the entries, name it "entries".');
  end if;
  return replace(v_found.arrays[1]::text, v_mask, '\u')::json;
end
$$;

comment on function gateledger_private.wrapped_array is
  'The one array of entries inside an object such as {"entries": [...]}.';

create or replace function gateledger_private.split_entries(name text, content text, artifact_key text)
returns table (place integer, source text)
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  -- Trimming takes twelve bytes of memory for each character, so the start of the file answers whatever it can.
  v_head text := left(content, 100000);
  v_content text := substr(content, length(v_head) - length(ltrim(v_head, U&'\FEFF')) + 1);
  v_document json;
begin
  if gateledger_private.trimmed(v_head) is null and gateledger_private.trimmed(v_content) is null then
    perform gateledger_private.fail('invalid_json', 'The file is empty.', 'A ledger with no entries holds [].');
  end if;

  -- An indented document is never read by line, whatever its name: an inner line could pass for an entry.
  if name ~* '\.jsonl$' and left(v_content, 1000) !~ '^\s*(\[|\{\s*[\r\n])' then
    v_content := replace(replace(v_content, E'\r\n', E'\n'), E'\r', E'\n');
    -- Nor is a wrapper on a single line an entry.
    if coalesce(gateledger_private.trimmed(v_head), '') !~ '[\r\n]'
      and strpos(gateledger_private.trimmed(v_content), E'\n') = 0
    then
      begin
        v_document :=
          gateledger_private.wrapped_array(gateledger_private.checked_document('The file', v_content), artifact_key);
        return query select * from gateledger_private.split_entries('', v_document::text, artifact_key);
        return;
      exception when sqlstate 'GL000' or invalid_parameter_value then null;
      end;
    end if;
    return query
    select l.n::integer, gateledger_private.trimmed(l.line)
    from string_to_table(v_content, E'\n') with ordinality l (line, n)
    where gateledger_private.trimmed(l.line) is not null;
    return;
  end if;

  v_document := gateledger_private.checked_document('The file', v_content);
  if json_typeof(v_document) = 'object' then
    v_document := gateledger_private.wrapped_array(v_document, artifact_key);
  elsif json_typeof(v_document) <> 'array' then
    perform gateledger_private.fail('invalid_json', format('The file holds a JSON %s.', json_typeof(v_document)),
      'A ledger is an array of objects.');
  end if;
  return query select e.n::integer, e.value::text from json_array_elements(v_document) with ordinality e (value, n);
end
$$;

comment on function gateledger_private.split_entries is
  'The text of each entry in a file, with its place in the array or, in JSON Lines, its line.';
