create or replace function gateledger_private.rest_bind(parse gateledger_private.rest_parse, value text, type text)
returns gateledger_private.rest_parse
language plpgsql stable
as $$
declare
  v_parse gateledger_private.rest_parse := parse;
begin
  v_parse.bound := parse.bound || value;
  v_parse.sql := format('$1[%s]::%s', cardinality(v_parse.bound), type);
  return v_parse;
end
$$;

comment on function gateledger_private.rest_bind is
  'Makes the caller''s text a parameter. The type is ours or the catalog''s, never the caller''s.';
