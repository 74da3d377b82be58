-- What is kept for good, and who may use it. A line may be added here, and may gain an optional argument or a
-- column at its end. Nothing else may change. A ? marks an optional argument.
\ir ../begin.psql
select plan(3);

select set_eq($$
  select format('%s(%s) %s: %s', proname, regexp_replace(pg_get_function_arguments(o.oid), ' DEFAULT [^,]+', '?', 'g'), pg_get_function_result(o.oid),
    array_to_string(array(select r from unnest('{reader,recorder,requester,human,admin,auditor}'::text[]) r where has_function_privilege('gateledger_' || r, o.oid, 'execute')), ' '))
  from pg_proc o where pronamespace = 'gateledger'::regnamespace
$$, array[
  'acknowledge_decision(thread_id text) jsonb: requester',
  'add_gate(name text, artifact_key text) text: admin',
  'add_group_member(group_name text, person text) void: admin',
  'add_note(decision_id bigint, verdict text, note text?, received_at text?) jsonb: human',
  'add_notice_target(url text, group_name text?, person text?) bigint: admin',
  'add_person(name text, admin boolean?) text: admin',
  'apply_policy(document jsonb, source text?) integer: admin',
  'cancel_thread(thread_id text) jsonb: requester',
  'check_policy(document jsonb, tool_name text?, payload jsonb?, caller text?, at timestamp with time zone?) jsonb: admin',
  'checkpoint() jsonb: admin',
  'create_key(name text, scopes text[], owner text?) text: admin',
  'delete_session(id text) void: admin',
  'disable_person(name text) void: admin',
  'erase(reason text, request_id bigint?, task_id text?, containing text?, dry_run boolean?) jsonb: admin',
  'find_precedents(gate text, entry jsonb, surface text?, max_results integer?) jsonb: reader recorder human admin auditor',
  'finish_import(run_id uuid, source_error text?, allow_missing_source boolean?) jsonb: admin',
  'get_decision(thread_id text?, task_id text?) jsonb: requester',
  'get_gate_calibration(gate text, surface text, lately integer?) jsonb: reader recorder human admin auditor',
  'get_gate_decision(id bigint) jsonb: reader recorder human admin auditor',
  'get_review(thread_id text, whole boolean?, timeline_page integer?) jsonb: human',
  'health() jsonb: reader recorder requester human admin auditor',
  'import_file(run_id uuid, name text, content text, gate text?, surface text?, hash text?) jsonb: admin',
  'list_gate_surfaces(gate text?) jsonb: reader recorder human admin auditor',
  'list_reviews(closed boolean?, page integer?, per_page integer?) jsonb: human',
  'log_event(task_id text, event_type text, event_summary text?, payload jsonb?) jsonb: requester',
  'mark_waiting(thread_id text, seconds integer) jsonb: requester',
  'normalize_surface(surface text) text: reader recorder human admin auditor',
  'pause(key_name text?, task_id text?) boolean: admin',
  'rebuild_search() void: admin',
  'record_decision(gate text, surface text, entry jsonb, writing_session_id text?, corrects_id bigint?, idempotency_key text?, retracts_id bigint?) jsonb: recorder',
  'record_outcome(gate text, artifact_url text, outcome text, occurred_at text?, evidence_url text?, idempotency_key text?) jsonb: recorder',
  'retract_outcome(id bigint, reason text?) jsonb: recorder',
  'remove_group_member(group_name text, person text) void: admin',
  'remove_notice_target(id bigint) void: admin',
  'remove_webhook(key_name text) void: admin',
  'report_outcome(task_id text, outcome text, marks text[], details jsonb?) jsonb: requester',
  'request_decision(task_id text, tool_name text, subject text, payload jsonb?, workflow_name text?, task_label text?, preview text?, summary text?, risk_level text?, expires_in integer?, idempotency_key text?, rejoin boolean?) jsonb: requester',
  'require_approval(task_id text, signature text, tool_name text, payload jsonb) jsonb: requester',
  'reset_person(name text) text: admin',
  'resume(key_name text?, task_id text?) boolean: admin',
  'review_thread(thread_id text, revision_id text, action text, message text?, call_digest text?, standing_for integer?, standing_scope text?, like_digest text?) jsonb: human',
  'revoke_key(name text) void: admin',
  'rotate_key(name text) text: admin',
  'rotate_webhook(key_name text) text: admin',
  'run_maintenance() jsonb: human admin',
  'search_decisions(filters jsonb?, page integer?, per_page integer?) jsonb: reader recorder human admin auditor',
  'set_admin(name text, admin boolean) void: admin',
  'set_quota(key_name text, bytes_a_day bigint) void: admin',
  'set_key_owner(name text, owner text) void: admin',
  'set_webhook(key_name text, url text) text: admin',
  'simulate_policy(document jsonb) jsonb: admin',
  'suggest_rules(questions integer?) jsonb: human admin',
  'start_import(source text, pins text?, dry_run boolean?, include_recorded_live boolean?, fields jsonb?, date_order text?) uuid: admin',
  'validate_approval(task_id text, signature text, tool_name text?, payload jsonb?, attempt_id text?) jsonb: requester',
  'verify(checkpoint jsonb?) TABLE(problem text, kind text, id bigint, message text): admin',
  'void_tokens() void: admin',
  'withdraw_approval(thread_id text, message text?) jsonb: human'
], 'the public functions, their arguments and who may call them');

select set_eq($$
  select format('%s(%s): %s', relname, (select string_agg(attname, ', ' order by attnum) from pg_attribute where attrelid = o.oid),
    array_to_string(array(select r from unnest('{reader,recorder,requester,human,admin,auditor}'::text[]) r where has_table_privilege('gateledger_' || r, o.oid, 'select')), ' '))
  from pg_class o where relnamespace = 'gateledger'::regnamespace
$$, array[
  'admin_events(id, created_at, action, subject, details, actor, login, person, self_declared_os_user): admin auditor',
  'decisions(id, gate, surface, artifact_url, producing_session_url, decided_at, decision, title, writing_session_id, recorded_by, recorded_via, recorded_at, corrects_id, corrected_by, source_key, payload, retracts_id, retracted): reader recorder human admin auditor',
  'error_codes(sqlstate, code, http_status, title, meaning): reader recorder requester human admin auditor',
  'events(id, created_at, principal, task_id, thread_id, source, event_type, event_summary, payload, owner, erased_at): admin auditor',
  'gates(name, artifact_key, aliases, reserved, readable): reader recorder human admin auditor',
  'group_members(group_name, person, status, added_at): admin',
  'imports(id, source, status, started_by, started_at, finished_at, pinned, include_recorded_live, entries_seen, imported, already_present, differs, recorded_live, rejected, feedback_imported, files_failed, unresolved, error, report): admin',
  'keys(id, name, scopes, created_at, rotated_at, revoked_at, owner): admin',
  'metrics(name, labels, value, family, type, help): admin auditor',
  'notes(id, decision_id, verdict, note, received_at, author, channel, recorded_at): reader recorder human admin auditor',
  'notice_targets(id, service, group_name, created_at, last_result, waiting, person): admin',
  'outcomes(id, gate, artifact_url, outcome, occurred_at, evidence_url, recorded_by, recorded_via, recorded_at, decision_id, retracted, retracted_by, retracted_at, retraction_reason): reader recorder human admin auditor',
  'pauses(id, key_name, task_id, paused_by, by_admin, paused_at): admin',
  'people(name, admin, status, created_at): admin',
  'policies(version, document, source, applied_by, applied_at): admin auditor',
  'quotas(key_name, bytes_a_day, bytes_today): admin',
  'requests(id, created_at, requested_by, principal, task_id, thread_id, revision_id, tool_name, subject, status, policy_status, reason, policy_version, requirements, approved_by, rejected_by, answered_at, message, by_standing_approval, approval, ran, ran_at, decision_id, risk_level, workflow_name, task_label, summary, preview, withheld, payload, outcome, owner, erased_at): admin auditor',
  'reviews(id, created_at, thread_id, request_id, revision_id, tool_name, reviewer, action, message, approved_by, approval_expires_at, standing_until, decision_id, standing_scope, standing_likes, erased_at): admin auditor',
  'sealed_log(leaf_index, kind, id, leaf_hash, leaf, contents): admin',
  'threads(id, opened_at, requested_by, principal, task_id, request_id, revision_id, tool_name, subject, risk_level, status, requirements, approval, standing_until, changed_at, expires_at, waited_until, owner, erased_at): admin auditor',
  'token_uses(id, created_at, principal, task_id, thread_id, request_id, review_id, tool_name, spent, refusal): admin auditor',
  'webhook_deliveries(id, key_name, url, body, status, attempts, last_result, created_at, next_attempt_at, delivered_at): admin',
  'webhooks(key_name, url, gone_at): admin'
], 'the public views, their columns and who may read them');

select set_eq($$
  select concat_ws(' ', sqlstate, code, http_status) from gateledger.error_codes
$$, array[
  'GL001 invalid_argument 422',
  'GL002 invalid_json 422',
  'GL003 too_large 413',
  'GL004 not_found 404',
  'GL005 already_exists 409',
  'GL006 append_only 409',
  'GL007 idempotency_conflict 409',
  'GL008 unauthenticated 401',
  'GL009 forbidden 403',
  'GL010 too_many 429',
  'GL011 unavailable 503',
  'GL012 read_only 503',
  'GL013 over_quota 429',
  'GL101 unknown_gate 422',
  'GL102 reserved_gate 422',
  'GL103 invalid_filter 422',
  'GL104 invalid_entry 422',
  'GL105 invalid_correction 422',
  'GL201 invalid_policy 422',
  'GL202 duplicate_revision 409',
  'GL203 stale_revision 409',
  'GL204 not_pending 409',
  'GL205 approval_refused 403'
], 'the error codes');

select * from finish();
