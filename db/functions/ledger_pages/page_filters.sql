create or replace function gateledger_private.page_filters(query text)
returns jsonb
language plpgsql stable
as $$
declare
  v_filters jsonb := gateledger_private.parse_json('A filter', query);
begin
  -- A phone's keyboard adds a space after each word, and a person cannot see it in the search box.
  if jsonb_typeof(v_filters -> 'query') = 'string' then
    return v_filters || jsonb_build_object('query', gateledger_private.trimmed(v_filters ->> 'query'));
  end if;
  return v_filters;
end
$$;

comment on function gateledger_private.page_filters is 'The filters in a page''s address, given as JSON text.';
