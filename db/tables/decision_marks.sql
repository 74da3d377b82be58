create table gateledger_private.decision_marks (
  gate text not null,
  surface text not null,
  decision_id bigint not null,
  decision text,
  kind text not null constraint decision_marks_kind_known check (kind in ('correction', 'note', 'retraction')),
  source_id bigint not null,
  received_at date,
  primary key (surface, gate, kind, source_id)
);

comment on table gateledger_private.decision_marks is
  'Each correction and note, filed under the surface of the decision that it concerns, so that calibration '
  'reads no other.';
comment on column gateledger_private.decision_marks.source_id is
  'The id of the correcting decision, or of the note. A retraction is marked too, as a row that is no rating.';
