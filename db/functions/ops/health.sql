create or replace function gateledger.health()
returns jsonb
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  return jsonb_build_object(
    'status', 'ok',
    'schema_version', (select max(version) from gateledger_private.schema_versions),
    'standby', pg_is_in_recovery(),
    'imports', gateledger_private.import_health(),
    'sealing', gateledger_app.sealing_backlog(),
    'indexing', gateledger_private.index_backlog(),
    'webhooks', gateledger_private.webhook_backlog()
  );
end
$$;

comment on function gateledger.health is
  'What /health shows: failed imports, and how far sealing, indexing and webhooks are behind. It holds no entry
  content.

  returns: status, schema_version, standby, imports, and the backlogs sealing, indexing and webhooks, each with waiting
    and oldest_seconds.';
