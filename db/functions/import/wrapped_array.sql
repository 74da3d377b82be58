create or replace function gateledger_private.wrapped_array(document json, artifact_key text)
returns json
language plpgsql stable
as $$
declare
  -- json_each refuses \u0000 anywhere below it, so \u is masked meanwhile, by a text that the document cannot hold.
  v_mask text := '\/' || encode(sha256(convert_to(document::text, 'UTF8')), 'hex');
  v_found record;
begin
  select
    array_agg(value) filter (where holds_objects) as ledgers,
    bool_or(json_typeof(value) = 'array') and bool_and(value::text ~ '^([^[{]|[[{]\s*[]}])') as is_empty,
    bool_or(key in (artifact_key, 'decision', 'decided_at', 'human_feedback')) as is_entry
  into v_found
  from json_each(replace(document::text, '\u', v_mask)::json), lateral (
    select exists (
      select from json_array_elements(case json_typeof(value) when 'array' then value end) item
      where json_typeof(item) = 'object'
    )
  ) member (holds_objects);

  if v_found.is_entry then
    perform gateledger_private.fail('invalid_json', 'The file holds one entry, not an array of them.',
      'Put it in [ and ].');
  elsif cardinality(v_found.ledgers) = 1 then
    return replace(v_found.ledgers[1]::text, v_mask, '\u')::json;
  elsif v_found.is_empty is not true then
    perform gateledger_private.fail('invalid_json',
      format('The file is an object that wraps %s arrays of entries.', coalesce(cardinality(v_found.ledgers), 0)),
      'It must wrap exactly one, as {"entries": [...]} does.');
  end if;
  return '[]'::json;
end
$$;

comment on function gateledger_private.wrapped_array is 'The one array of entries inside an object such as {"entries": [...]}.';
