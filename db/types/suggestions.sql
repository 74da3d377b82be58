create type gateledger_private.question as (
  id bigint,
  created_at timestamptz,
  is_erased boolean,
  is_withheld boolean,
  task text[],
  caller text,
  approvers text[],
  table_name text,
  likes gateledger_private.likeness[]
);

comment on type gateledger_private.question is 'A past call that needed a person, as suggest_rules weighs it.';
comment on column gateledger_private.question.approvers is 'Null unless it was approved.';
comment on column gateledger_private.question.likes is 'What a person could grant with it. Null when nothing.';

create type gateledger_private.suggestion as (
  table_name text,
  likeness gateledger_private.likeness,
  callers text[],
  approvals integer,
  tasks integer,
  approved_by jsonb,
  held_back text
);

comment on type gateledger_private.suggestion is 'A like that people keep approving, with the evidence.';
comment on column gateledger_private.suggestion.callers is 'Those for whom it is suggested. Null for everyone.';
comment on column gateledger_private.suggestion.held_back is 'Why it is not suggested after all, or null.';
