create or replace view gateledger.error_codes (sqlstate, code, http_status, title, meaning) as
values
  ('GL001', 'invalid_argument', 422, 'Invalid argument', 'An argument is missing, unknown, or not of the stated form.'),
  ('GL002', 'invalid_json', 422, 'Invalid JSON',
    'The JSON is malformed, ambiguous, or holds something that Postgres cannot store.'),
  ('GL003', 'too_large', 413, 'Too large', 'The input is past a stated size limit.'),
  ('GL004', 'not_found', 404, 'Not found', 'Nothing that the caller can see has that name or id.'),
  ('GL005', 'already_exists', 409, 'Already exists', 'The name is taken.'),
  ('GL006', 'append_only', 409, 'Append-only', 'The record cannot be changed or removed.'),
  ('GL007', 'idempotency_conflict', 409, 'Idempotency conflict',
    'The idempotency key was used before, with other content.'),
  ('GL008', 'unauthenticated', 401, 'Unauthorized', 'The key or sign-in is missing, wrong, expired or revoked.'),
  ('GL009', 'forbidden', 403, 'Forbidden', 'The caller is known, and may not do this.'),
  ('GL010', 'too_many', 429, 'Too many',
    'A bound on attempts, waiting clients, open threads or revisions was reached.'),
  ('GL011', 'unavailable', 503, 'Unavailable', 'The database did not answer in time. The call can be retried.'),
  ('GL012', 'read_only', 503, 'Read-only', 'This database is a standby. Writes and approvals go to the primary.'),
  ('GL013', 'over_quota', 429, 'Over quota', 'The key has stored as much as it may in one day.'),
  ('GL101', 'unknown_gate', 422, 'Unknown gate', 'The gate is not registered.'),
  ('GL102', 'reserved_gate', 422, 'Reserved gate', 'Only the approval gate writes under this gate.'),
  ('GL103', 'invalid_filter', 422, 'Invalid filter', 'A filter cannot be honoured.'),
  ('GL104', 'invalid_entry', 422, 'Invalid entry', 'The entry cannot be recorded as it is.'),
  ('GL105', 'invalid_correction', 422, 'Invalid correction',
    'A correction must cite an earlier decision of the same gate and artifact.'),
  ('GL201', 'invalid_policy', 422, 'Invalid policy', 'The policy was refused whole.'),
  ('GL202', 'duplicate_revision', 409, 'Duplicate revision', 'The thread already has a revision with that id.'),
  ('GL203', 'stale_revision', 409, 'Stale revision', 'The thread has moved on from the revision that the caller saw.'),
  ('GL204', 'not_pending', 409, 'Not pending', 'The thread is closed, or has nothing to withdraw.'),
  ('GL205', 'approval_refused', 403, 'Approval refused',
    'The token, or the policy in force, does not permit this call.');

comment on view gateledger.error_codes is
  'Every error that gateledger raises: its SQLSTATE, its stable code and its HTTP status.';
