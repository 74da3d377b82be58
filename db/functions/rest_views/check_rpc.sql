create or replace function gateledger_app.check_rpc(
  method text, function_name text, parameters text[], counted boolean, range text
)
returns void
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_writes boolean :=
    (select not f.reads_only from gateledger_private.agent_functions f where f.name = 'gateledger.' || function_name);
  v_unsupported text := case
    when method = 'POST' and parameters <> '{}' then 'the parameter ' || gateledger_private.quoted(parameters[1])
    when counted then 'count=exact'
    when range is not null then 'a Range'
  end;
begin
  if method not in ('GET', 'HEAD', 'POST') or (v_writes and method <> 'POST') then
    raise sqlstate 'PG101' using
      message = format('%s cannot be called with %s.', gateledger_private.quoted(function_name), method),
      hint = 'Use POST. GET is for a function that only reads.';
  elsif v_unsupported is not null then
    raise sqlstate 'PG100' using
      message = format('A function''s result is returned whole, so %s is not supported here.', v_unsupported),
      hint = 'Filter, page and count a view instead. A POST takes its arguments in the body.';
  end if;
end
$$;

comment on function gateledger_app.check_rpc is 'Refuses what /rest/v1/rpc would otherwise have to ignore.';
