create or replace function gateledger_private.review_json(
  thread gateledger_private.review_threads, request gateledger_private.approval_requests,
  person gateledger_private.people
)
returns jsonb
language sql stable
return gateledger_private.thread_json(thread, request) || jsonb_build_object(
  'preview', request.preview,
  'summary', request.summary,
  'policy_version', request.policy_version,
  'rule_message', request.rule_message,
  'call_digest', request.call_digest,
  'withheld', request.withheld,
  'marker', request.marker,
  'options', gateledger_private.answer_options(thread, person),
  'rejected_before', gateledger_private.earlier_rejection(thread),
  'outcome', gateledger_private.thread_outcome(thread)
);

comment on function gateledger_private.review_json is
  'A thread with its proposal but for the payload, and what this person can do about it or what came of it.';
