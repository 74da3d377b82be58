-- The sealed log: sealing, checkpoints and verifying.

\if :fresh
\ir ../tables/seals.sql
\ir ../tables/seal_head.sql
\endif

\ir ../views/sealable_rows.sql
\ir ../functions/audit/leaf.sql
\ir ../views/sealed_log.sql
\ir ../functions/audit/leaf_hash.sql
\ir ../functions/audit/tree_append.sql
\ir ../functions/audit/tree_root.sql
\ir ../functions/audit/seal_pending.sql
\ir ../functions/audit/sealing_backlog.sql
\ir ../functions/audit/checkpoint.sql
\ir ../functions/audit/parse_checkpoints.sql
\ir ../functions/audit/seal_findings.sql
\ir ../functions/audit/unsealed_findings.sql
\ir ../functions/audit/search_findings.sql
\ir ../functions/audit/policy_findings.sql
\ir ../functions/audit/verify.sql
\ir ../triggers/keep_seals.sql

grant select on gateledger.sealed_log to gateledger_admin;
grant execute on function
  gateledger.checkpoint, gateledger.verify, gateledger_app.sealing_backlog, gateledger_app.leaf
  to gateledger_admin;
