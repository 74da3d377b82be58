create or replace function gateledger_private.parse_entry_filter(value text)
returns jsonb
language plpgsql stable strict
as $$
declare
  v_entry jsonb := gateledger_private.parse_json('entry', value);
  v_values integer := jsonb_array_length(jsonb_path_query_array(v_entry, 'strict $.**{1 to last}.type()'));
begin
  if jsonb_typeof(v_entry) <> 'object' then
    perform gateledger_private.fail('invalid_filter', format('entry is a JSON %s.', jsonb_typeof(v_entry)),
      'Give an object that entries must contain, such as {"risk": "high"}.');
  elsif v_values > 32 then
    -- Each item of a list is sought through the whole of an entry's list.
    perform gateledger_private.fail('invalid_filter', format('entry has %s values, and the limit is 32.', v_values),
      'Keep those that tell entries apart.');
  end if;
  return nullif(v_entry, '{}');
end
$$;

comment on function gateledger_private.parse_entry_filter is
  'The filter entry as a JSON object. An empty one is absent.';
