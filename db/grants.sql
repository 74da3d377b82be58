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
grant select on
  gateledger.error_codes
  to gateledger_reader, gateledger_recorder, gateledger_requester, gateledger_human, gateledger_admin;
grant execute on function
  gateledger.health
  to gateledger_reader, gateledger_recorder, gateledger_requester, gateledger_human, gateledger_admin;

-- Reading the ledger.
grant select on
  gateledger.decisions, gateledger.notes, gateledger.gates
  to gateledger_reader, gateledger_recorder, gateledger_human, gateledger_admin;
grant execute on function
  gateledger.search_decisions, gateledger.get_gate_decision, gateledger.get_gate_calibration,
  gateledger.list_gate_surfaces, gateledger.normalize_surface
  to gateledger_reader, gateledger_recorder, gateledger_human, gateledger_admin;

-- Recording.
grant execute on function
  gateledger.record_decision
  to gateledger_recorder;

-- Asking the approval gate.
grant execute on function
  gateledger.request_decision, gateledger.get_decision, gateledger.log_event, gateledger.cancel_thread,
  gateledger.validate_approval, gateledger.require_approval
  to gateledger_requester;

-- People's work. Each also needs a live sign-in.
grant execute on function
  gateledger.add_note, gateledger.list_reviews, gateledger.get_review, gateledger.review_thread
  to gateledger_human;

-- Administration.
grant select on
  gateledger.keys, gateledger.people, gateledger.imports, gateledger.policies, gateledger.webhooks,
  gateledger.webhook_deliveries, gateledger.sealed_log
  to gateledger_admin;
grant execute on function
  gateledger.create_key, gateledger.rotate_key, gateledger.revoke_key, gateledger.add_person, gateledger.reset_person,
  gateledger.disable_person, gateledger.add_gate, gateledger.delete_session, gateledger.start_import,
  gateledger.import_file, gateledger.finish_import, gateledger.apply_policy, gateledger.simulate_policy,
  gateledger.set_webhook, gateledger.remove_webhook, gateledger.void_tokens, gateledger.checkpoint, gateledger.verify,
  gateledger.rebuild_search
  to gateledger_admin;
grant execute on function
  gateledger.run_maintenance
  to gateledger_human, gateledger_admin;

-- The rest is for our own server and command line, and is no API.
grant execute on function
  gateledger_private.install_status, gateledger_private.error_response
  to gateledger_reader, gateledger_recorder, gateledger_requester, gateledger_human, gateledger_admin;

-- REST and MCP. These add nothing to what the login can already call.
grant execute on function
  gateledger_private.http_call, gateledger_private.admit_request, gateledger_private.mcp_tools,
  gateledger_private.mcp_call, gateledger_private.admit_tool_call, gateledger_private.add_warnings,
  gateledger_private.call_function, gateledger_private.openapi
  to gateledger_reader, gateledger_recorder, gateledger_requester;
grant execute on function
  gateledger_private.tool_search_gate_decisions, gateledger_private.tool_get_gate_decision_feedback,
  gateledger_private.tool_get_gate_calibration, gateledger_private.tool_list_gate_surfaces,
  gateledger_private.tool_get_gate_decision
  to gateledger_reader, gateledger_recorder;
grant execute on function
  gateledger_private.tool_record_gate_decision
  to gateledger_recorder;
grant execute on function
  gateledger_private.tool_request_decision, gateledger_private.tool_request_decision_and_poll,
  gateledger_private.tool_get_decision, gateledger_private.tool_submit_revision,
  gateledger_private.tool_validate_approval_token, gateledger_private.tool_log_event,
  gateledger_private.answered_threads
  to gateledger_requester;

-- Signing in, the pages (each asks for a live sign-in) and webhook delivery.
grant execute on function
  gateledger_private.change_password,
  gateledger_private.link_holder, gateledger_private.set_password, gateledger_private.password_recipe,
  gateledger_private.sign_in, gateledger_private.sign_out, gateledger_private.viewer, gateledger_private.ledger_page,
  gateledger_private.decision_id, gateledger_private.decision_page, gateledger_private.download_ids,
  gateledger_private.download_rows, gateledger_private.reviews_page, gateledger_private.review_page,
  gateledger_private.calibration_page, gateledger_private.people_page, gateledger_private.claim_webhooks,
  gateledger_private.finish_webhook
  to gateledger_human;

-- The command line, and the functions that the admin's views call.
grant execute on function
  gateledger_private.set_password, gateledger_private.offer_file, gateledger_private.fail_file,
  gateledger_private.sealing_backlog, gateledger_private.import_totals, gateledger_private.leaf,
  gateledger_private.leaf_time
  to gateledger_admin;
