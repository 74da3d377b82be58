create type gateledger_private.decision_filter as (
  gate text,
  surface text,
  decision text,
  artifact_url text,
  artifact_query text,
  from_date date,
  to_date date,
  query text,
  with_human_feedback boolean,
  only_current boolean,
  words text[],
  entry jsonb,
  decision_not text[]
);
comment on type gateledger_private.decision_filter is 'Checked and normalised filters. Null means absent.';
