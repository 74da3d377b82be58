-- The agent's side of the gate: requests, threads, revisions and tokens.

\if :fresh
\ir ../tables/approval_requests.sql
\ir ../tables/review_threads.sql
\ir ../tables/task_events.sql
\ir ../tables/reviews.sql
\ir ../tables/token_uses.sql
\ir ../tables/token_secret.sql
\ir ../tables/control_changes.sql
\endif

\ir ../functions/approvals/status_of.sql
\ir ../functions/approvals/state_at.sql
\ir ../functions/approvals/requester.sql
\ir ../functions/approvals/current_requester.sql
\ir ../functions/approvals/checked_payload.sql
\ir ../functions/approvals/payload_sha256.sql
\ir ../functions/approvals/propose.sql
\ir ../functions/approvals/insert_request.sql
\ir ../functions/approvals/replayed_request.sql
\ir ../functions/approvals/open_thread.sql
\ir ../functions/approvals/no_such_thread.sql
\ir ../functions/approvals/lock_thread.sql
\ir ../functions/approvals/lock_own_thread.sql
\ir ../functions/approvals/require_open.sql
\ir ../functions/approvals/move_thread.sql
\ir ../functions/approvals/expire_threads.sql
\ir ../functions/approvals/token_epoch.sql
\ir ../functions/approvals/approval_token.sql
\ir ../functions/approvals/token_refusal.sql
\ir ../functions/approvals/refusal_text.sql
\ir ../functions/approvals/void_tokens.sql
\ir ../functions/approvals/answer_json.sql
\ir ../functions/approvals/decision_of.sql
\ir ../functions/approvals/request_decision.sql
\ir ../functions/approvals/get_decision.sql
\ir ../functions/approvals/check_revision.sql
\ir ../functions/approvals/revise.sql
\ir ../functions/approvals/log_event.sql
\ir ../functions/approvals/cancel_thread.sql
\ir ../functions/approvals/validate_approval.sql
\ir ../functions/approvals/require_approval.sql
\ir ../functions/approvals/answered_threads.sql
\ir ../triggers/keep_requests.sql
\ir ../views/request_leaves.sql
\ir ../functions/approvals/enqueue_webhook.sql
\ir ../triggers/count_control_change.sql

grant execute on function
  gateledger.request_decision, gateledger.get_decision, gateledger.log_event, gateledger.cancel_thread,
  gateledger.validate_approval, gateledger.require_approval, gateledger_app.answered_threads
  to gateledger_requester;
grant execute on function gateledger.void_tokens to gateledger_admin;
