-- Who may do what. Every install starts from nothing and grants this again.
-- No role can write to a table: each write goes through a function below.
do $$
declare
  v_grantees text;
  v_objects text;
begin
  -- The owner's default privileges would otherwise hand every new function and table to whoever they name.
  select pg_catalog.string_agg(distinct a.grantee::regrole::text, ', ') into v_grantees
  from pg_catalog.pg_default_acl d, pg_catalog.aclexplode(d.defaclacl) a
  where d.defaclrole = pg_catalog.to_regrole(pg_catalog.quote_ident(current_user))
    and d.defaclnamespace = 0 and a.grantee not in (0, d.defaclrole);

  foreach v_objects in array array['schema', 'all tables in schema', 'all sequences in schema', 'all routines in schema'] loop
    execute pg_catalog.format('revoke all on %s gateledger, gateledger_private from %s', v_objects, pg_catalog.concat_ws(', ',
      'public, gateledger_reader, gateledger_recorder, gateledger_requester, gateledger_human, gateledger_admin', v_grantees));
  end loop;
end
$$;

-- Every role.
grant usage on schema gateledger, gateledger_private
  to gateledger_reader, gateledger_recorder, gateledger_requester, gateledger_human, gateledger_admin;
grant select on gateledger.error_codes
  to gateledger_reader, gateledger_recorder, gateledger_requester, gateledger_human, gateledger_admin;
grant execute on function
  gateledger.health,
  gateledger_private.install_status
  to gateledger_reader, gateledger_recorder, gateledger_requester, gateledger_human, gateledger_admin;

-- Reading the ledger.
grant select on gateledger.decisions, gateledger.notes, gateledger.gates
  to gateledger_reader, gateledger_recorder, gateledger_human, gateledger_admin;
grant execute on function
  gateledger.search_decisions,
  gateledger.get_gate_decision,
  gateledger.normalize_surface,
  gateledger_private.tool_search_gate_decisions,
  gateledger_private.tool_get_gate_decision_feedback
  to gateledger_reader, gateledger_recorder, gateledger_human, gateledger_admin;

-- Recording.
grant execute on function
  gateledger.record_decision,
  gateledger_private.tool_record_gate_decision
  to gateledger_recorder;

-- Administration.
grant select on gateledger.keys to gateledger_admin;
grant execute on function
  gateledger.create_key,
  gateledger.rotate_key,
  gateledger.revoke_key,
  gateledger.add_gate,
  gateledger.delete_session
  to gateledger_admin;

-- The way in for the agents' half of the server. It adds nothing to what the login can already call.
grant execute on function
  gateledger_private.http_call,
  gateledger_private.plan_http_call,
  gateledger_private.mcp_tools,
  gateledger_private.mcp_call,
  gateledger_private.plan_tool_call,
  gateledger_private.add_warnings,
  gateledger_private.error_response,
  gateledger_private.openapi
  to gateledger_reader, gateledger_recorder, gateledger_requester;
