create table gateledger_private.gate_decision_feedbacks (
  id bigint generated always as identity primary key,
  gate_decision_id bigint not null references gateledger_private.gate_decisions,
  verdict text not null
    constraint gate_decision_feedbacks_verdict_length check (pg_catalog.length(verdict) between 1 and 200),
  note text constraint gate_decision_feedbacks_note_length check (pg_catalog.length(note) <= 20000),
  received_at date,
  author text,
  channel text not null
    constraint gate_decision_feedbacks_channel_known check (channel in ('web_ui', 'imported')),
  recorded_at timestamptz not null default pg_catalog.now(),
  constraint gate_decision_feedbacks_signed check (channel = 'imported' or author is not null)
);

create index gate_decision_feedbacks_decision on gateledger_private.gate_decision_feedbacks (gate_decision_id);

comment on table gateledger_private.gate_decision_feedbacks is
  'People''s notes on decisions, append-only. No function open to agents writes here.';
