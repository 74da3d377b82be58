-- The policy language: checking a policy, and what it says of a call.

\if :fresh
\ir ../tables/policy_versions.sql
\endif
\if :new_version
\ir ../types/ruling.sql
\endif

\ir ../views/policies.sql
\ir ../functions/policy/policy_fault.sql
\ir ../functions/policy/check_policy_fields.sql
\ir ../functions/policy/check_rule.sql
\ir ../functions/policy/check_policy.sql
\ir ../functions/policy/rule_matches.sql
\ir ../functions/policy/rule_text.sql
\ir ../functions/policy/evaluate.sql
\ir ../functions/policy/policy_setting.sql
\ir ../functions/policy/judge.sql
\ir ../functions/policy/charge_budgets.sql
\ir ../functions/policy/apply_policy.sql
\ir ../functions/policy/simulate_policy.sql
\ir ../triggers/keep_policies.sql

grant select on gateledger.policies to gateledger_admin;
grant execute on function gateledger.apply_policy, gateledger.simulate_policy to gateledger_admin;
