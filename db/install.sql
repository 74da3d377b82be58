-- Installs or upgrades gateledger in one transaction: psql -f db/install.sql
-- It is safe to repeat and to race. "gateledger db install" follows this same file.
\set ON_ERROR_STOP on
begin isolation level read committed;
set local gateledger.schema_version = 1;
\ir prepare.sql
\ir roles.sql

-- A new database gets today's tables.
select pg_catalog.to_regnamespace('gateledger_private') is null as fresh \gset
\if :fresh
\ir schema.sql
\ir tables/schema_versions.sql
\ir tables/installed_guards.sql
\ir tables/agent_functions.sql
\ir tables/api_keys.sql
\ir tables/gates.sql
\ir tables/sessions.sql
\ir tables/gate_decisions.sql
\ir tables/gate_decision_feedbacks.sql
\ir tables/people.sql
\ir tables/sign_ins.sql
\ir tables/sign_in_failures.sql
\ir tables/import_runs.sql
\ir tables/import_files.sql
\ir tables/import_cursor.sql
\ir tables/import_rehearsals.sql
\ir types/import_entry.sql
\ir tables/unpacked_decisions.sql
\ir tables/text_packs.sql
\ir tables/vocabulary.sql
\ir tables/decision_tallies.sql
\ir tables/decision_marks.sql
\ir tables/policy_versions.sql
\ir tables/approval_requests.sql
\ir tables/review_threads.sql
\ir tables/task_events.sql
\ir tables/reviews.sql
\ir tables/token_uses.sql
\ir tables/token_secret.sql
\ir tables/control_changes.sql
\ir tables/webhooks.sql
\ir tables/webhook_outbox.sql
\ir tables/seal_queue.sql
\ir tables/seals.sql
\ir tables/seal_head.sql
\else
-- An older one gets the migrations that it lacks.
\endif

-- Everything else is loaded afresh. A view or SQL function comes after whatever it uses.
\ir views/error_codes.sql
\ir views/decisions.sql
\ir views/notes.sql
\ir views/gates.sql
\ir views/keys.sql
\ir views/guards.sql
\ir views/filter_fields.sql
\ir views/api_arguments.sql
\ir views/result_schemas.sql
\ir views/tools.sql

-- Text, JSON and errors.
\ir functions/common/extension_functions.sql
\ir functions/common/fail.sql
\ir functions/common/trimmed.sql
\ir functions/common/fold.sql
\ir functions/common/clip.sql
\ir functions/common/visible.sql
\ir functions/common/quoted.sql
\ir functions/common/nearest.sql
\ir functions/common/did_you_mean.sql
\ir functions/common/checked_text.sql
\ir functions/common/checked_choice.sql
\ir functions/common/checked_integer.sql
\ir functions/common/check_json_bounds.sql
\ir functions/common/duplicate_key.sql
\ir functions/common/parse_json.sql
\ir functions/common/parse_boolean.sql
\ir functions/common/parse_date.sql
\ir functions/common/date_problem.sql
\ir functions/common/future_date_warning.sql
\ir functions/common/utc.sql
\ir functions/common/commit_durably.sql

-- Keys and callers.
\ir functions/access/secret_digest.sql
\ir functions/access/present.sql
\ir functions/access/live_key.sql
\ir functions/access/presented_key.sql
\ir functions/access/has_scope.sql
\ir functions/access/caller.sql
\ir functions/access/live_key_id.sql
\ir functions/access/create_key.sql
\ir functions/access/rotate_key.sql
\ir functions/access/revoke_key.sql
\ir functions/access/install_status.sql

-- The ledger.
\ir functions/ledger/normalize_surface.sql
\ir functions/ledger/resolve_gate.sql
\ir functions/ledger/writable_gate.sql
\ir functions/ledger/add_gate.sql
\ir functions/ledger/first_url.sql
\ir functions/ledger/is_feedback_key.sql
\ir functions/ledger/holds_feedback_key.sql
\ir functions/ledger/scrub.sql
\ir functions/ledger/draft_decision.sql
\ir functions/ledger/check_correction.sql
\ir functions/ledger/register_session.sql
\ir functions/ledger/delete_session.sql
\ir functions/ledger/decisions_on.sql
\ir functions/ledger/known_surfaces.sql
\ir functions/ledger/new_surface_warning.sql
\ir functions/ledger/note_json.sql
\ir functions/ledger/decision_json.sql
\ir functions/ledger/replayed_decision_id.sql
\ir functions/ledger/insert_decision.sql
\ir functions/ledger/record_decision.sql
\ir functions/ledger/get_gate_decision.sql

-- Filters.
\ir functions/search/parse_filters.sql
\ir functions/search/query_spellings.sql
\ir functions/search/filter_condition.sql
\ir functions/search/find_decisions.sql
\ir functions/search/unknown_name_warnings.sql
\ir functions/search/near_artifact.sql
\ir functions/search/empty_result_warnings.sql
\ir functions/search/pagination.sql
\ir functions/search/add_warnings.sql
\ir functions/search/decision_list.sql
\ir functions/search/search_decisions.sql
\ir functions/search/note_list.sql

-- REST.
\ir functions/api/function_scope.sql
\ir functions/api/function_summary.sql
\ir functions/api/arguments_schema.sql
\ir functions/api/coerce_argument.sql
\ir functions/api/bind_call.sql
\ir functions/api/parse_body.sql
\ir functions/api/request_arguments.sql
\ir functions/api/admit_request.sql
\ir functions/api/error_response.sql
\ir functions/api/http_call.sql
\ir functions/api/openapi_operation.sql
\ir functions/api/openapi.sql
\ir functions/api/health.sql

-- MCP.
\ir functions/mcp/offered_tools.sql
\ir functions/mcp/mcp_tools.sql
\ir functions/mcp/admit_tool_call.sql
\ir functions/mcp/mcp_call.sql
\ir functions/mcp/result_budget.sql
\ir functions/mcp/clip_json.sql
\ir functions/mcp/fit_json.sql
\ir functions/mcp/note_text.sql
\ir functions/mcp/decision_text.sql
\ir functions/mcp/row_text.sql
\ir functions/mcp/list_result.sql
\ir functions/mcp/tool_search_gate_decisions.sql
\ir functions/mcp/tool_get_gate_decision_feedback.sql
\ir functions/mcp/tool_record_gate_decision.sql

-- The guards of the record.
\ir triggers/refuse_change.sql
\ir triggers/count_control_change.sql
\ir triggers/guard_decision.sql
\ir triggers/scrub_decision.sql

-- People and notes.
\ir views/people.sql
\ir functions/people/name_key.sql
\ir functions/people/person_id.sql
\ir functions/people/presented_person.sql
\ir functions/people/signed_in_person.sql
\ir functions/people/disable_person.sql
\ir functions/people/reset_person.sql
\ir functions/people/add_person.sql
\ir functions/people/link_holder.sql
\ir functions/people/set_password.sql
\ir functions/people/check_throttle.sql
\ir functions/people/password_recipe.sql
\ir functions/people/open_sign_in.sql
\ir functions/people/sign_in.sql
\ir functions/people/sign_out.sql
\ir functions/people/change_password.sql
\ir functions/people/add_note.sql

-- Import.
\ir functions/import/import_totals.sql
\ir views/imports.sql
\ir functions/import/import_health.sql
\ir functions/import/open_import.sql
\ir functions/import/checked_pins.sql
\ir functions/import/ledger_of_file.sql
\ir functions/import/checked_document.sql
\ir functions/import/wrapped_array.sql
\ir functions/import/split_entries.sql
\ir functions/import/salvage_entry.sql
\ir functions/import/read_entry.sql
\ir functions/import/read_entries.sql
\ir functions/import/live_matches.sql
\ir functions/import/judge_entries.sql
\ir functions/import/store_entry.sql
\ir functions/import/draft_imported_note.sql
\ir functions/import/transcribe_note.sql
\ir functions/import/transcribe_notes.sql
\ir functions/import/file_warning.sql
\ir functions/import/import_entries.sql
\ir functions/import/report_file.sql
\ir functions/import/fail_file.sql
\ir functions/import/is_unresolved.sql
\ir functions/import/cursor_options.sql
\ir functions/import/advance_cursor.sql
\ir functions/import/offer_file.sql
\ir functions/import/import_report.sql
\ir functions/import/start_import.sql
\ir functions/import/import_file.sql
\ir functions/import/finish_import.sql

-- The search index, and calibration.
\ir functions/search/split_words.sql
\ir functions/search/index_words.sql
\ir tables/search_indexes.sql
\ir functions/search/like_literal.sql
\ir functions/search/words_like.sql
\ir functions/search/decisions_with_words.sql
\ir functions/search/phrase_candidates.sql
\ir functions/search/text_candidates.sql
\ir functions/search/decisions_holding.sql
\ir functions/search/text_matches.sql
\ir functions/search/pack_texts.sql
\ir functions/search/merge_tallies.sql
\ir views/due_marks.sql
\ir functions/search/rebuild_search.sql
\ir triggers/index_decision.sql
\ir triggers/mark_note.sql
\ir views/verdict_counts.sql
\ir functions/calibration/rating_json.sql
\ir functions/calibration/latest_notes.sql
\ir functions/calibration/verdict_mix.sql
\ir functions/calibration/get_gate_calibration.sql
\ir functions/calibration/list_gate_surfaces.sql
\ir functions/calibration/fit_rows.sql
\ir functions/calibration/mix_text.sql
\ir functions/calibration/rating_text.sql
\ir functions/mcp/tool_get_gate_calibration.sql
\ir functions/mcp/tool_list_gate_surfaces.sql
\ir functions/mcp/tool_get_gate_decision.sql

-- The approval gate.
\ir views/policies.sql
\ir views/webhooks.sql
\ir views/webhook_deliveries.sql
\ir functions/policy/policy_fault.sql
\ir functions/policy/check_policy_fields.sql
\ir functions/policy/check_rule.sql
\ir functions/policy/check_policy.sql
\ir functions/policy/rule_matches.sql
\ir functions/policy/rule_text.sql
\ir functions/policy/evaluate.sql
\ir functions/policy/policy_setting.sql
\ir functions/policy/apply_policy.sql
\ir functions/policy/simulate_policy.sql
\ir functions/approvals/status_of.sql
\ir functions/approvals/state_at.sql
\ir functions/approvals/requester.sql
\ir functions/approvals/current_requester.sql
\ir functions/approvals/checked_payload.sql
\ir functions/approvals/payload_sha256.sql
\ir functions/approvals/propose.sql
\ir functions/approvals/insert_request.sql
\ir functions/approvals/replayed_request.sql
\ir functions/approvals/open_thread.sql
\ir functions/approvals/no_such_thread.sql
\ir functions/approvals/lock_thread.sql
\ir functions/approvals/require_open.sql
\ir functions/approvals/move_thread.sql
\ir functions/approvals/expire_threads.sql
\ir functions/approvals/token_epoch.sql
\ir functions/approvals/approval_token.sql
\ir functions/approvals/token_refusal.sql
\ir functions/approvals/refusal_text.sql
\ir functions/approvals/void_tokens.sql
\ir functions/approvals/answer_json.sql
\ir functions/approvals/decision_of.sql
\ir functions/approvals/request_decision.sql
\ir functions/approvals/get_decision.sql
\ir functions/approvals/check_revision.sql
\ir functions/approvals/revise.sql
\ir functions/approvals/log_event.sql
\ir functions/approvals/cancel_thread.sql
\ir functions/approvals/validate_approval.sql
\ir functions/approvals/require_approval.sql
\ir functions/approvals/answered_threads.sql
\ir functions/reviews/record_precedent.sql
\ir functions/reviews/review_thread.sql
\ir functions/reviews/thread_json.sql
\ir functions/reviews/list_reviews.sql
\ir functions/reviews/json_changes.sql
\ir functions/reviews/revisions_json.sql
\ir functions/reviews/task_timeline.sql
\ir functions/reviews/get_review.sql
\ir functions/webhooks/set_webhook.sql
\ir functions/webhooks/remove_webhook.sql
\ir functions/webhooks/enqueue_webhook.sql
\ir functions/webhooks/claim_webhooks.sql
\ir functions/webhooks/finish_webhook.sql
\ir functions/webhooks/webhook_backlog.sql
\ir functions/api/run_maintenance.sql
\ir functions/mcp/approval_result.sql
\ir functions/mcp/tool_request_decision.sql
\ir functions/mcp/tool_request_decision_and_poll.sql
\ir functions/mcp/tool_get_decision.sql
\ir functions/mcp/tool_submit_revision.sql
\ir functions/mcp/tool_validate_approval_token.sql
\ir functions/mcp/tool_log_event.sql

-- The sealed log.
\ir functions/audit/leaf_time.sql
\ir views/sealable_rows.sql
\ir functions/audit/leaf.sql
\ir views/sealed_log.sql
\ir functions/audit/leaf_hash.sql
\ir functions/audit/tree_append.sql
\ir functions/audit/tree_root.sql
\ir functions/audit/seal_pending.sql
\ir functions/audit/sealing_backlog.sql
\ir functions/audit/checkpoint.sql
\ir functions/audit/parse_checkpoints.sql
\ir functions/audit/seal_findings.sql
\ir functions/audit/unsealed_findings.sql
\ir functions/audit/search_findings.sql
\ir functions/audit/verify.sql
\ir triggers/queue_for_sealing.sql
\ir triggers/queue_policy_for_sealing.sql
\ir triggers/keep_seals.sql

-- The pages.
\ir functions/pages/viewer.sql
\ir functions/pages/verdict_tone.sql
\ir functions/pages/pretty_json.sql
\ir functions/pages/shape.sql
\ir functions/pages/leaves.sql
\ir functions/pages/excerpt.sql
\ir functions/pages/integer_parameter.sql
\ir functions/pages/ledger_page.sql
\ir functions/pages/decision_id.sql
\ir functions/pages/decision_page.sql
\ir functions/pages/people_page.sql
\ir functions/pages/csv_cell.sql
\ir functions/pages/download_ids.sql
\ir functions/pages/download_rows.sql
\ir functions/pages/reviews_page.sql
\ir functions/pages/review_page.sql
\ir functions/pages/chart_periods.sql
\ir functions/pages/chart_series.sql
\ir functions/pages/calibration_page.sql

\ir functions/api/compile_calls.sql
\ir grants.sql
\ir finish.sql
commit;
