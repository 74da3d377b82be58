create or replace function gateledger_app.identify(credential text, out key_id bigint, out first_calls text[])
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  select k.id, array(
    select substring(f.name from '[.](?:tool_)?(.+)') from gateledger_private.agent_functions f
    where f.scope = 'request'
  )
  into key_id, first_calls
  from gateledger_private.live_key(credential) k;
end
$$;

comment on function gateledger_app.identify is
  'What the server needs to share out its connections: which key this is, and the functions and tools that come first,
  which are those of approvals. It admits nothing: each call checks its key again.';
