-- The views, functions and triggers of the audit area.
\ir functions/audit/leaf_time.sql
\ir views/sealable_rows.sql
\ir functions/audit/leaf.sql
\ir views/sealed_log.sql
\ir functions/audit/leaf_hash.sql
\ir functions/audit/tree_append.sql
\ir functions/audit/tree_root.sql
\ir functions/audit/seal_pending.sql
\ir functions/audit/sealing_backlog.sql
\ir functions/audit/checkpoint.sql
\ir functions/audit/parse_checkpoints.sql
\ir functions/audit/seal_findings.sql
\ir functions/audit/unsealed_findings.sql
\ir functions/audit/verify.sql
\ir triggers/queue_for_sealing.sql
\ir triggers/queue_policy_for_sealing.sql
\ir triggers/keep_seals.sql
