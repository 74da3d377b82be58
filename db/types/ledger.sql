create type gateledger_private.folded_entry as (id bigint, gate text, folded text collate "C");

comment on type gateledger_private.folded_entry is 'An entry as a search sees it: printed as JSON, and folded.';

create type gateledger_private.word_postings as (word text collate "C", gate text, postings bigint[]);

comment on type gateledger_private.word_postings is 'A word, and a posting for each of some entries that hold it.';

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

create type gateledger_private.advice as (
  warning text,
  changes jsonb
);
comment on type gateledger_private.advice is
  'A warning about a search and, if there is one, the change of filters that would find more. A null removes a filter.';

create type gateledger_private.precedent_term as (
  word text collate "C",
  weight float8,
  evidence float8,
  postings bigint[]
);

comment on type gateledger_private.precedent_term is
  'A word of a draft. Its weight orders the entries that hold it. One is alike once its words'' evidence reaches 1.';

create type gateledger_private.import_entry as (
  place integer,
  key_prefix text,
  source_key text,
  draft gateledger_private.gate_decisions,
  feedback jsonb,
  dropped text[],
  outcome text,
  reason text,
  matches bigint[],
  doubt text,
  unredacted jsonb
);
comment on type gateledger_private.import_entry is
  'An entry on its way in. place counts from 1 in its file, and matches are the decisions that it may stand for.
  doubt is why it cannot become a new row. unredacted is its payload with its credentials, if it has any.';
