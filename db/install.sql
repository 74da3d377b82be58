-- Installs or upgrades gateledger in one transaction: psql -f db/install.sql
-- It is safe to repeat and to race. "gateledger db install" follows this same file, and README.md is its guide.
\set ON_ERROR_STOP on
begin isolation level read committed;
set local gateledger.schema_version = 3;

\ir install/prepare.sql
\ir roles.sql
\ir install/lock.sql

select current_setting('gateledger.installed_version')::integer as installed \gset
select :installed = 0 as fresh, :installed < current_setting('gateledger.schema_version')::integer as new_version \gset
select :installed > 0 and :installed < 2 as before_2 \gset
select :installed > 0 and :installed < 3 as before_3 \gset

\if :fresh
\ir install/schemas.sql
\endif
\if :new_version
\ir install/unload.sql
\endif
\ir views/roles.sql
\ir install/signatures.sql

-- An older database gets today's tables.
\if :before_2
\ir migrations/0002/tables.sql
\endif
\if :before_3
\ir migrations/0003/tables.sql
\endif

\ir install/extensions.sql
\ir install/reset_grants.sql

\if :fresh
\ir tables/identity.sql
\ir tables/holds.sql
\ir tables/ledger.sql
\ir tables/text_index.sql
\ir tables/import.sql
\ir tables/policy.sql
\ir tables/budgets.sql
\ir tables/requests.sql
\ir tables/threads.sql
\ir tables/outbox.sql
\ir tables/audit.sql
\ir tables/install.sql
\endif
\if :new_version
\ir types/base.sql
\ir types/identity.sql
\ir types/ledger.sql
\ir types/steps.sql
\ir types/policy.sql
\ir types/gate.sql
\ir types/suggestions.sql
\ir types/doors.sql
\endif

-- Seven subjects. The code of each uses only its own and those above it.

-- base: errors, checks on what callers send, secrets, and append-only tables.
\ir views/error_codes.sql
\ir functions/base/extensions.sql
\ir functions/base/invisible_pattern.sql
\ir functions/base/text.sql
\ir functions/base/errors.sql
\ir functions/base/checks.sql
\ir functions/base/json.sql
\ir functions/base/dates.sql
\ir functions/base/arguments.sql
\ir views/filter_fields.sql
\ir functions/base/lists.sql
\ir functions/base/commit_durably.sql
\ir views/redaction_kinds.sql
\ir functions/base/secrets.sql
\ir functions/base/contents.sql
\ir triggers/append_only.sql

-- identity: keys, people and groups, and who is calling.
\ir views/identity.sql
\ir functions/identity/caller.sql
\ir functions/identity/keys.sql
\ir views/holds.sql
\ir functions/identity/quota.sql
\ir functions/identity/scopes.sql
\ir functions/identity/signed_in.sql
\ir functions/identity/people.sql
\ir functions/identity/sign_in.sql
\ir functions/identity/groups.sql
\ir views/sight.sql
\ir functions/identity/sight.sql
\ir functions/identity/admin_log.sql
\ir triggers/people.sql

-- ledger: gates' ratings, people's notes and outcomes, and ways to find them.
\ir views/ledger.sql
\ir functions/ledger/gates.sql
\ir functions/ledger/seen_verdicts.sql
\ir functions/ledger/scrub.sql
\ir functions/ledger/drafts.sql
\ir functions/ledger/sessions.sql
\ir functions/ledger/decisions.sql
\ir functions/ledger/near_misses.sql
\ir functions/ledger/record_decision.sql
\ir functions/ledger/add_note.sql
\ir views/due_marks.sql
\ir functions/ledger/merge_tallies.sql
\ir indexes/text_search.sql
\ir functions/ledger/words.sql
\ir functions/ledger/index_writing.sql
\ir functions/ledger/index_removing.sql
\ir functions/ledger/index_reading.sql
\ir functions/ledger/nearest_word.sql
\ir functions/ledger/index_differs.sql
\ir views/outcomes.sql
\ir functions/ledger/outcomes.sql
\ir functions/ledger/record_outcome.sql
\ir triggers/gate_decisions.sql
\ir triggers/ledger.sql
\ir functions/ledger/filters.sql
\ir functions/ledger/find_decisions.sql
\ir functions/ledger/advice.sql
\ir functions/ledger/get_gate_decision.sql
\ir functions/ledger/search_decisions.sql
\ir views/verdict_counts.sql
\ir functions/ledger/calibration.sql
\ir functions/ledger/ranking.sql
\ir functions/ledger/find_precedents.sql
\ir functions/ledger/import_options.sql
\ir functions/ledger/import_parsing.sql
\ir functions/ledger/import_reading.sql
\ir functions/ledger/import_matching.sql
\ir functions/ledger/import_notes.sql
\ir functions/ledger/import_runs.sql
\ir functions/ledger/import_file.sql
\ir views/imports.sql

-- policy: compiling a policy, and what it says of a call.
\ir views/policies.sql
\ir functions/policy/fields.sql
\ir functions/policy/redaction.sql
\ir functions/policy/shell.sql
\ir views/programs.sql
\ir functions/policy/step_paths.sql
\ir functions/policy/readers.sql
\ir functions/policy/program_steps.sql
\ir functions/policy/command_steps.sql
\ir functions/policy/steps.sql
\ir functions/policy/simple_conditions.sql
\ir functions/policy/path.sql
\ir functions/policy/domain.sql
\ir functions/policy/command.sql
\ir functions/policy/reads_writes.sql
\ir functions/policy/budget.sql
\ir functions/policy/budget_totals.sql
\ir functions/policy/tables.sql
\ir functions/policy/read_call.sql
\ir functions/policy/conditions.sql
\ir functions/policy/findings.sql
\ir functions/policy/judge.sql
\ir views/like_programs.sql
\ir functions/policy/likes.sql
\ir functions/policy/like_condition.sql
\ir functions/policy/compile_condition.sql
\ir functions/policy/compile.sql
\ir functions/policy/traps.sql
\ir functions/policy/check_policy.sql
\ir functions/policy/apply_policy.sql
\ir triggers/policy_versions.sql

-- gate: requests, threads, answers and tokens, and the news of them.
\ir views/outbox.sql
\ir functions/gate/webhooks.sql
\ir functions/gate/outbox.sql
\ir functions/gate/requester.sql
\ir functions/gate/pause.sql
\ir functions/gate/calls.sql
\ir functions/gate/redacted.sql
\ir functions/gate/threads.sql
\ir functions/gate/sweeps.sql
\ir functions/gate/tokens.sql
\ir functions/gate/votes.sql
\ir views/approvals_standing.sql
\ir functions/gate/standing_likes.sql
\ir functions/gate/standing.sql
\ir functions/gate/policy_refusal.sql
\ir functions/gate/validate_approval.sql
\ir functions/gate/get_decision.sql
\ir functions/gate/repeats.sql
\ir functions/gate/ask_a_person.sql
\ir functions/gate/request_decision.sql
\ir functions/gate/cancel_thread.sql
\ir functions/gate/log_event.sql
\ir functions/gate/reports.sql
\ir views/budget_history.sql
\ir functions/gate/count_earlier_calls.sql
\ir functions/gate/settle_budgets.sql
\ir functions/gate/simulate_policy.sql
\ir indexes/questions.sql
\ir functions/gate/past_questions.sql
\ir functions/gate/suggest_rules.sql
\ir functions/gate/answer_options.sql
\ir functions/gate/review_thread.sql
\ir functions/gate/withdraw_approval.sql
\ir functions/gate/similar_verdicts.sql
\ir views/urgency_bands.sql
\ir functions/gate/inbox.sql
\ir indexes/reviews.sql
\ir functions/gate/timeline.sql
\ir functions/gate/steps_asked.sql
\ir functions/gate/get_review.sql
\ir functions/gate/notices.sql
\ir triggers/requests.sql
\ir triggers/controls.sql
\ir triggers/review_threads.sql

-- audit: the sealed log, the record of administration, activity and health.
\ir triggers/admin_log.sql
\ir views/leaves.sql
\ir functions/audit/tree.sql
\ir functions/audit/leaves.sql
\ir views/sealed_log.sql
\ir functions/audit/seal.sql
\ir functions/audit/erasing.sql
\ir functions/audit/holders.sql
\ir functions/audit/erase.sql
\ir functions/audit/keep_days.sql
\ir functions/audit/copies.sql
\ir functions/audit/verify.sql
\ir views/guards.sql
\ir functions/audit/health.sql
\ir functions/audit/run_maintenance.sql
\ir views/activity.sql
\ir views/metrics.sql
\ir functions/audit/tally_leaves.sql
\ir triggers/seals.sql
\ir views/row_sizes.sql
\ir triggers/quotas.sql

-- doors: the answers of REST, MCP and PostgREST, and the data of each page.
\ir views/api.sql
\ir functions/doors/schemas.sql
\ir functions/doors/admit_request.sql
\ir functions/doors/openapi.sql
\ir views/tools.sql
\ir functions/doors/mcp_tools.sql
\ir functions/doors/mcp_results.sql
\ir functions/doors/mcp_search.sql
\ir functions/doors/mcp_calibration.sql
\ir functions/doors/mcp_recording.sql
\ir functions/doors/mcp_approvals.sql
\ir functions/doors/call_function.sql
\ir functions/doors/dispatch.sql
\ir functions/doors/rest_words.sql
\ir functions/doors/rest_clauses.sql
\ir functions/doors/rest_read.sql
\ir functions/doors/rest_call.sql
\ir functions/doors/scrape.sql
\ir functions/doors/pages.sql
\ir functions/doors/review_pages.sql
\ir functions/doors/approvals_page.sql
\ir functions/doors/agents_page.sql
\ir functions/doors/ledger_pages.sql
\ir functions/doors/calibration_page.sql
\ir functions/doors/activity_pages.sql
\ir functions/doors/task_pages.sql
\ir functions/doors/following.sql
\ir functions/doors/questions_page.sql

\ir grants.sql

\if :new_version
insert into gateledger_private.policy_tools select * from gateledger_private.compile_sealed_policy();
\endif

-- An older database gets today's derived data, with today's code at hand.
\if :before_2
\ir migrations/0002/backfill.sql
\endif
\if :before_3
\ir migrations/0003/backfill.sql
\endif

\ir install/finish.sql
commit;
