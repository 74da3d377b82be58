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
