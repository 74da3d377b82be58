-- What finds the latest questions, and people's objections, without reading the calls that policy settled.
create index if not exists approval_requests_questions on gateledger_private.approval_requests (id)
  where status = 'pending_review';
create index if not exists reviews_objections on gateledger_private.reviews (request_id)
  where action in ('reject', 'request_changes', 'withdraw');
