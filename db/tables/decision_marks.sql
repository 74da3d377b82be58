create table gateledger_private.decision_marks (
  gate text not null,
  surface text not null,
  decision_id bigint not null,
  decision text,
  kind text not null
    constraint decision_marks_kind_known check (kind in ('correction', 'note', 'retraction', 'replacement')),
  source_id bigint not null,
  received_at date,
  original_id bigint,
  primary key (surface, gate, kind, source_id)
);

create index decision_marks_original on gateledger_private.decision_marks
  (original_id, decision_id) where original_id is not null;

comment on table gateledger_private.decision_marks is
  'Each correction and note, filed under the surface of the decision that it concerns, so that calibration '
  'reads no other.';
comment on column gateledger_private.decision_marks.source_id is
  'The id of the correcting decision, or of the note. A retraction is marked too, as a row that is no rating.';
comment on column gateledger_private.decision_marks.original_id is
  'A rating that corrects another is marked as a replacement, with the rating that its chain of corrections began at.';
