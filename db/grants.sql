-- Who may call and read what. No role can write to a table.

-- Every role.
grant select on
  gateledger.error_codes
  to gateledger_reader, gateledger_auditor, gateledger_recorder, gateledger_requester,
    gateledger_human, gateledger_admin;
grant execute on function
  gateledger.health, gateledger_app.install_status, gateledger_app.require_room, gateledger_app.error_response
  to gateledger_reader, gateledger_auditor, gateledger_recorder, gateledger_requester,
    gateledger_human, gateledger_admin;

-- The way in for REST and MCP, which checks each key's scope.
grant execute on function
  gateledger_app.add_warnings, gateledger_app.admit_request, gateledger_app.add_review_url, gateledger_app.openapi,
  gateledger_app.mcp_tools, gateledger_app.admit_tool_call, gateledger_app.model_reply, gateledger_app.identify,
  gateledger_app.http_call, gateledger_app.mcp_call, gateledger_app.call_function, gateledger_app.rest_read,
  gateledger_app.rest_call, gateledger_app.readable_view, gateledger_app.plan_view_read, gateledger_app.rest_headers,
  gateledger_app.require_one_row, gateledger_app.rest_error, gateledger_app.check_rpc, gateledger_app.view_paths,
  gateledger_app.open_kept, gateledger_app.scrape
  to gateledger_reader, gateledger_auditor, gateledger_recorder, gateledger_requester;

-- Reading the ledger.
grant select on
  gateledger.decisions, gateledger.notes, gateledger.gates, gateledger.outcomes
  to gateledger_reader, gateledger_auditor, gateledger_recorder, gateledger_human, gateledger_admin;
grant execute on function
  gateledger.normalize_surface, gateledger.search_decisions, gateledger.get_gate_decision,
  gateledger.get_gate_calibration, gateledger.list_gate_surfaces, gateledger.find_precedents
  to gateledger_reader, gateledger_auditor, gateledger_recorder, gateledger_human, gateledger_admin;
grant execute on function
  gateledger_app.tool_search_gate_decisions, gateledger_app.tool_get_gate_decision_feedback,
  gateledger_app.tool_get_gate_calibration, gateledger_app.tool_list_gate_surfaces,
  gateledger_app.tool_get_gate_decision, gateledger_app.tool_find_gate_precedents
  to gateledger_reader, gateledger_auditor, gateledger_recorder;

-- Gates, which write to the ledger.
grant execute on function
  gateledger.record_decision, gateledger.record_outcome, gateledger.retract_outcome,
  gateledger_app.tool_record_gate_decision, gateledger_app.tool_record_outcome, gateledger_app.tool_retract_outcome
  to gateledger_recorder;

-- Agents, which ask the approval gate.
grant execute on function
  gateledger.request_decision, gateledger.get_decision, gateledger.log_event, gateledger.cancel_thread,
  gateledger.acknowledge_decision, gateledger.validate_approval, gateledger.require_approval,
  gateledger.mark_waiting, gateledger.report_outcome,
  gateledger_app.answered_threads, gateledger_app.tool_request_decision, gateledger_app.tool_request_decision_and_poll,
  gateledger_app.tool_get_decision, gateledger_app.tool_submit_revision, gateledger_app.tool_validate_approval_token,
  gateledger_app.tool_log_event
  to gateledger_requester;

-- The operator.
grant select on
  gateledger.keys, gateledger.people, gateledger.group_members, gateledger.imports, gateledger.policies,
  gateledger.webhooks, gateledger.webhook_deliveries, gateledger.notice_targets, gateledger.admin_events,
  gateledger.sealed_log, gateledger.requests, gateledger.threads, gateledger.reviews, gateledger.events,
  gateledger.token_uses, gateledger.metrics, gateledger.pauses, gateledger.quotas
  to gateledger_admin;
grant execute on function
  gateledger.create_key, gateledger.rotate_key, gateledger.revoke_key, gateledger.set_key_owner, gateledger.set_quota,
  gateledger.add_person, gateledger.reset_person, gateledger.disable_person, gateledger.set_admin,
  gateledger.add_group_member, gateledger.remove_group_member,
  gateledger.add_gate, gateledger.delete_session, gateledger.rebuild_search, gateledger.start_import,
  gateledger.import_file, gateledger.finish_import,
  gateledger.apply_policy, gateledger.check_policy, gateledger.simulate_policy, gateledger.pause, gateledger.resume,
  gateledger.void_tokens,
  gateledger.set_webhook, gateledger.rotate_webhook, gateledger.remove_webhook, gateledger.add_notice_target,
  gateledger.remove_notice_target, gateledger.checkpoint, gateledger.verify, gateledger.erase
  to gateledger_admin;

-- The operator's command line.
grant execute on function
  gateledger_app.set_password, gateledger_app.offer_file, gateledger_app.fail_file, gateledger_app.import_totals,
  gateledger_app.notice_urls, gateledger_app.sealing_backlog, gateledger_app.leaf, gateledger_app.leaf_time,
  gateledger_app.leaf_of, gateledger_app.contents_of, gateledger_app.log_export, gateledger_app.erasure_counts,
  gateledger_app.one_time_pad, gateledger_app.unmasked, gateledger_app.keep_days_forecast
  to gateledger_admin;

-- People. A note or an answer also needs a live sign-in.
grant execute on function
  gateledger.add_note, gateledger.review_thread, gateledger.withdraw_approval, gateledger.list_reviews,
  gateledger.get_review
  to gateledger_human;
grant execute on function
  gateledger.run_maintenance, gateledger.suggest_rules
  to gateledger_human, gateledger_admin;

-- The people's server: signing in and forms, then what it sends out, then its pages.
grant execute on function
  gateledger_app.sign_in, gateledger_app.sign_out, gateledger_app.viewer, gateledger_app.link_holder,
  gateledger_app.password_recipe, gateledger_app.set_password, gateledger_app.change_password,
  gateledger_app.claim_form, gateledger_app.finish_form, gateledger_app.form_was_sent, gateledger_app.seconds_parameter,
  gateledger_app.manage_person, gateledger_app.manage_group, gateledger_app.pause_as_person,
  gateledger_app.resume_as_person,
  gateledger_app.claim_webhooks, gateledger_app.finish_webhook, gateledger_app.claim_notices,
  gateledger_app.finish_notice,
  gateledger_app.start_page, gateledger_app.reviews_page, gateledger_app.next_thread, gateledger_app.review_page,
  gateledger_app.together_page, gateledger_app.approvals_page, gateledger_app.agents_page, gateledger_app.task_page,
  gateledger_app.pulse, gateledger_app.ledger_page, gateledger_app.decision_id, gateledger_app.decision_page,
  gateledger_app.calibration_page, gateledger_app.activity_page, gateledger_app.administration_page,
  gateledger_app.questions_page, gateledger_app.people_page, gateledger_app.download_ids, gateledger_app.download_rows,
  gateledger_app.event_download, gateledger_app.log_download
  to gateledger_human;

-- Auditors, who also read every request and review.
grant select on
  gateledger.requests, gateledger.threads, gateledger.reviews, gateledger.events, gateledger.token_uses,
  gateledger.admin_events, gateledger.policies, gateledger.metrics
  to gateledger_auditor;
