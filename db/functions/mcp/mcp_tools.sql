create or replace function gateledger_app.mcp_tools(
  credential text, tool_groups text, described boolean, out status integer, out response text
)
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_hint text;
begin
  perform gateledger_private.present(credential, 'mcp');

  select 200, coalesce(jsonb_agg(jsonb_build_object(
    'name', t.name,
    'title', t.title,
    'description', gateledger_private.function_summary(t.function),
    'inputSchema', gateledger_private.arguments_schema(t.function, flat_filters => true),
    'annotations', jsonb_build_object(
      'readOnlyHint', t.read_only, 'idempotentHint', t.read_only, 'destructiveHint', false, 'openWorldHint', false
    )
  ) order by t.position) filter (where described), '[]')::text
  into status, response
  from gateledger_private.offered_tools(tool_groups) t;
exception when others then
  get stacked diagnostics v_hint = pg_exception_hint;
  select e.status, e.response::text into status, response
  from gateledger_app.error_response(sqlstate, sqlerrm, v_hint) e;
  if status is null then
    raise;
  end if;
end
$$;

comment on function gateledger_app.mcp_tools is
  'Admits an MCP request by its key and groups and, when asked, describes its tools.';
