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

-- Callers, calls and their digests.
\ir ../functions/approvals/requester.sql
\ir ../functions/approvals/require_fresh_snapshot.sql
\ir ../functions/approvals/current_requester.sql
\ir ../functions/approvals/is_own.sql
\ir ../functions/approvals/is_revoked.sql
\ir ../functions/approvals/checked_payload.sql
\ir ../functions/approvals/with_call.sql
\ir ../functions/approvals/keyed_digest.sql
\ir ../functions/approvals/call_digest.sql
\ir ../functions/approvals/payload_digest.sql
\ir ../functions/approvals/is_same_call.sql
\ir ../functions/approvals/request_content.sql
\ir ../functions/approvals/marker_for.sql
\ir ../functions/approvals/redacted_request.sql
\ir ../functions/approvals/redacted_event.sql

-- Threads.
\ir ../functions/approvals/status_of.sql
\ir ../functions/approvals/state_at.sql
\ir ../functions/approvals/enqueue_webhook.sql
\ir ../functions/approvals/deadline_for.sql
\ir ../functions/approvals/room_for_thread.sql
\ir ../functions/approvals/open_thread.sql
\ir ../functions/approvals/no_such_thread.sql
\ir ../functions/approvals/lock_thread.sql
\ir ../functions/approvals/lock_own_thread.sql
\ir ../functions/approvals/require_open.sql
\ir ../functions/approvals/move_thread.sql
\ir ../functions/approvals/mark_heard.sql
\ir ../functions/approvals/expire_threads.sql
\ir ../functions/approvals/lapse_approvals.sql
\ir ../functions/approvals/close_revoked_threads.sql

-- Tokens.
\ir ../functions/approvals/token_epoch.sql
\ir ../functions/approvals/approval_token.sql
\ir ../functions/approvals/token_refusal.sql
\ir ../functions/approvals/presentation_refusal.sql
\ir ../functions/approvals/refusal_text.sql
\ir ../functions/approvals/spend.sql
\ir ../functions/approvals/is_repeated_attempt.sql
\ir ../functions/approvals/validate_approval.sql
\ir ../functions/approvals/require_approval.sql
\ir ../functions/approvals/mark_voided.sql
\ir ../functions/approvals/void_tokens.sql

-- Votes and standing approvals.
\ir ../functions/approvals/tally.sql
\ir ../functions/approvals/approvals_missing.sql
\ir ../views/approvals_standing.sql
\ir ../functions/approvals/with_standing_approval.sql

-- Whether a permission still holds.
\ir ../functions/approvals/ruling_in_force.sql
\ir ../functions/approvals/policy_refusal.sql

-- Asking, polling and revising.
\ir ../functions/approvals/policy_answer.sql
\ir ../functions/approvals/answer_json.sql
\ir ../functions/approvals/decision_of.sql
\ir ../functions/approvals/settled_decision.sql
\ir ../functions/approvals/propose.sql
\ir ../functions/approvals/insert_request.sql
\ir ../functions/approvals/replayed_request.sql
\ir ../functions/approvals/replayed_decision.sql
\ir ../functions/approvals/lock_same_call.sql
\ir ../functions/approvals/rejoined_decision.sql
\ir ../functions/approvals/request_decision.sql
\ir ../functions/approvals/get_decision.sql
\ir ../functions/approvals/acknowledge_decision.sql
\ir ../functions/approvals/check_revision.sql
\ir ../functions/approvals/require_revisable.sql
\ir ../functions/approvals/revise.sql
\ir ../functions/approvals/log_event.sql
\ir ../functions/approvals/cancel_thread.sql
\ir ../functions/approvals/answered_threads.sql

\ir ../triggers/keep_requests.sql
\ir ../views/request_leaves.sql
\ir ../triggers/count_control_change.sql
\ir ../triggers/approvals_on_revocation.sql

grant execute on function
  gateledger.request_decision, gateledger.get_decision, gateledger.log_event, gateledger.cancel_thread,
  gateledger.acknowledge_decision, gateledger.validate_approval, gateledger.require_approval,
  gateledger_app.answered_threads
  to gateledger_requester;
grant execute on function gateledger.void_tokens to gateledger_admin;
