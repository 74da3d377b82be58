create or replace function gateledger_app.add_warnings(result jsonb, warnings text[])
returns jsonb
language sql stable parallel safe
return case
  when cardinality(warnings) > 0 and jsonb_typeof(result) = 'object'
  then result || jsonb_build_object('warnings', to_jsonb(warnings) || coalesce(result -> 'warnings', '[]'))
  else result
end;

comment on function gateledger_app.add_warnings is 'A result with more warnings in front of its own.';
