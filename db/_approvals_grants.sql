-- Asking the approval gate.
grant execute on function
  gateledger.request_decision,
  gateledger.get_decision,
  gateledger.log_event,
  gateledger.cancel_thread,
  gateledger.validate_approval,
  gateledger.require_approval,
  gateledger_private.answered_threads,
  gateledger_private.tool_request_decision,
  gateledger_private.tool_request_decision_and_poll,
  gateledger_private.tool_get_decision,
  gateledger_private.tool_submit_revision,
  gateledger_private.tool_validate_approval_token,
  gateledger_private.tool_log_event
  to gateledger_requester;

grant execute on function
  gateledger.list_reviews,
  gateledger.get_review,
  gateledger.review_thread
  to gateledger_human;

grant select on gateledger.policies, gateledger.webhooks, gateledger.webhook_deliveries to gateledger_admin;
grant execute on function
  gateledger.apply_policy,
  gateledger.simulate_policy,
  gateledger.set_webhook,
  gateledger.remove_webhook,
  gateledger.void_tokens
  to gateledger_admin;

grant execute on function
  gateledger.run_maintenance,
  gateledger_private.claim_webhooks,
  gateledger_private.finish_webhook
  to gateledger_human, gateledger_admin;
