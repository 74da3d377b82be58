alter table gateledger_private.api_keys add column owner text, add column owner_changed_at timestamptz;
alter table gateledger_private.approval_requests add column owner text;
alter table gateledger_private.review_threads add column owner text;
alter table gateledger_private.task_events add column owner text;
alter table gateledger_private.token_uses add column owner text;

comment on column gateledger_private.api_keys.owner is 'The name of the person whose agent it is. Null for a service.';
comment on column gateledger_private.api_keys.owner_changed_at is 'What the key asked before this permits nothing.';
comment on column gateledger_private.approval_requests.owner is 'Whose agent asked: its key''s owner at the time.';

alter table gateledger_private.gate_decisions add column owner text, add column requirements jsonb;
alter table gateledger_private.decision_tallies add column owner text, add column requirements jsonb;
comment on column gateledger_private.gate_decisions.owner is
  'In a verdict on an owned key''s call, its owner. With its thread''s requirements, that says who sees it.';

alter table gateledger_private.notice_targets add column person text;

-- It is made again, on another key.
drop index if exists gateledger_private.review_threads_closed;
