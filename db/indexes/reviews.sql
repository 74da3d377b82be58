-- What lets a reviewer's pages read as many rows as they show, however long the history is.
create index if not exists review_threads_open_by_urgency on gateledger_private.review_threads
  (gateledger_private.lane(principal, state, gateledger_private.risk_rank(risk_level)), expires_at, id)
  where gateledger_private.lane(principal, state, gateledger_private.risk_rank(risk_level)) is not null;
create index if not exists review_threads_open_by_call on gateledger_private.review_threads
  (gateledger_private.sameness(call_digest, principal, state, risk_level), expires_at, id)
  where gateledger_private.sameness(call_digest, principal, state, risk_level) is not null;
create index if not exists review_threads_closed on gateledger_private.review_threads
  (gateledger_private.audience(owner, requirements), changed_at desc, id)
  where state not in ('pending_review', 'changes_requested');

create index if not exists token_uses_review on gateledger_private.token_uses (review_id, id)
  where review_id is not null;
create index if not exists task_events_thread on gateledger_private.task_events (thread_id, id)
  where thread_id is not null;
-- An agent names the thread in its report, with any text. Only the start of that is sure to fit an index.
create index if not exists task_events_reports on gateledger_private.task_events
  (pg_catalog.left(payload ->> 'thread_id', 40), principal, id)
  where event_type in ('tool.succeeded', 'tool.failed') and payload ->> 'thread_id' is not null;
create index if not exists task_events_request_reports on gateledger_private.task_events
  (pg_catalog.left(payload ->> 'gate_request_id', 20), principal, id)
  where event_type in ('tool.succeeded', 'tool.failed', 'tool.ran') and payload ->> 'gate_request_id' is not null;

create index if not exists approval_requests_subject_words on gateledger_private.approval_requests
  using gin (gateledger_private.subject_words(subject)) with (gin_pending_list_limit = 256)
  where status = 'pending_review';
create index if not exists reviews_withdrawals on gateledger_private.reviews (request_id) where action = 'withdraw';
