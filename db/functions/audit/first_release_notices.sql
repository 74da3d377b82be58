-- A server of the first release does not watch the schema's version, and calls these four names. Left running
-- through an upgrade, it would answer every request with a bare 500. They make it say what to do instead.

create or replace function gateledger_private.error_response(text, text, text, out status integer, out response jsonb)
language sql immutable
begin atomic
  select 503, jsonb_build_object(
    'error', 'Unavailable', 'code', 'unavailable', 'message', message, 'messages', array[message]
  )
  from concat('The schema was upgraded, and this server is of an older release. Upgrade and restart it.') message;
end;

create or replace function gateledger_private.http_call(
  text, text, bytea, text[], boolean, out status integer, out response text
)
language sql immutable
begin atomic
  select e.status, e.response::text from gateledger_private.error_response('', '', '') e;
end;

create or replace function gateledger_private.mcp_tools(text, text, boolean, out status integer, out response text)
language sql immutable
begin atomic
  select e.status, e.response::text from gateledger_private.error_response('', '', '') e;
end;

create or replace function gateledger_private.install_status(
  out version integer, out weakened text[], out beyond_agents text[]
)
language sql stable
begin atomic
  select (gateledger.health() ->> 'schema_version')::integer, array[]::text[], array[]::text[];
end;
