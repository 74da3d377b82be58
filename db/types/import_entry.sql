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
