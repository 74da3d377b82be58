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
