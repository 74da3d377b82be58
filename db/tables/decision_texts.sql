create table gateledger_private.decision_texts (
  id bigint primary key,
  folded text collate "C" not null
);

-- Phrases are checked against this copy, and lz4 unpacks it several times faster than the default.
do $$
begin
  alter table gateledger_private.decision_texts alter column folded set compression lz4;
exception when feature_not_supported then
  null;
end
$$;

comment on table gateledger_private.decision_texts is
  'Each decision''s entry as a search sees it: printed as JSON, and folded. A trigger derives it from gate_decisions.';
