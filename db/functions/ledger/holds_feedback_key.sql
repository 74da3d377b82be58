create or replace function gateledger_private.holds_feedback_key(value jsonb)
returns boolean
language plpgsql immutable strict parallel safe
set standard_conforming_strings = on
as $$
begin
  -- A JSON path is the quickest way to the keys, but copies each object once for every level above it. So it reads
  -- only an entry of ordinary size and depth. #> undoes any compression.
  if pg_column_size(value #> '{}') <= 65536 and not value @? 'strict $.**{7}' then
    -- A key in plain ASCII has to spell "fee", which spares nearly every key the costly test.
    return exists (
      select from jsonb_array_elements_text(jsonb_path_query_array(value,
        'strict $.** ? (@.type() == "object").keyvalue().key '
        '? (@ like_regex "[^ -~]|[fF][^a-zA-Z0-9]*[eE][^a-zA-Z0-9]*[eE]")')) key
      where gateledger_private.is_feedback_key(key)
    );
  end if;

  -- In the printed value, a key is the text between a quotation mark and the next '": '.
  return exists (
    select
    from (
      select split_part(unnest(string_to_array(gateledger_private.masked_json(value) collate "C", '": ')), '"', -1)
    ) printed (key)
    where case
      when key ~ '[^ -~]|\\|[fF][^a-zA-Z0-9]*[eE][^a-zA-Z0-9]*[eE]'
      then gateledger_private.is_feedback_key(('"' || key || '"')::jsonb #>> '{}')
    end
  );
end
$$;

comment on function gateledger_private.holds_feedback_key is 'Whether scrub would drop anything from this value.';
