-- The policy language: checking a policy, and what it says of a call. apply_policy compiles a policy into the table
-- policy_tools, and judge reads that. To follow a call, read judge, evaluate and condition_holds.

\if :fresh
\ir ../tables/policy_versions.sql
\ir ../tables/policy_tools.sql
\ir ../tables/budgets.sql
\endif
\if :new_version
\ir ../types/ruling.sql
\ir ../types/policy_call.sql
\endif

\ir ../views/policies.sql
\ir ../functions/policy/policy_fault.sql
\ir ../functions/policy/check_policy_fields.sql
\ir ../functions/policy/star_like.sql
\ir ../functions/policy/key_steps.sql
\ir ../functions/policy/key_values.sql
\ir ../functions/policy/new_policy_call.sql
\ir ../functions/policy/leaves_of.sql

-- The types of condition.
\ir ../functions/policy/shell_commands.sql
\ir ../functions/policy/glob_may_hold.sql
\ir ../functions/policy/conditions/upper_limit.sql
\ir ../functions/policy/conditions/lower_limit.sql
\ir ../functions/policy/conditions/between.sql
\ir ../functions/policy/conditions/contains.sql
\ir ../functions/policy/conditions/regex.sql
\ir ../functions/policy/conditions/one_of.sql
\ir ../functions/policy/conditions/path.sql
\ir ../functions/policy/conditions/domain.sql
\ir ../functions/policy/conditions/command.sql
\ir ../functions/policy/conditions/caller.sql
\ir ../functions/policy/conditions/hours.sql
\ir ../functions/policy/conditions/budget.sql

-- Evaluating.
\ir ../functions/policy/value_holds.sql
\ir ../functions/policy/condition_values.sql
\ir ../functions/policy/condition_holds.sql
\ir ../functions/policy/findings.sql
\ir ../functions/policy/strictest.sql
\ir ../functions/policy/evaluate.sql
\ir ../functions/policy/matching_tables.sql
\ir ../functions/policy/tables_in_force.sql
\ir ../functions/policy/budget_totals.sql
\ir ../functions/policy/lock_budgets.sql
\ir ../functions/policy/judge.sql
\ir ../functions/policy/charge_budgets.sql
\ir ../functions/policy/event_redaction.sql

-- Compiling, checking and applying.
\ir ../functions/policy/condition_text.sql
\ir ../functions/policy/compile_condition.sql
\ir ../functions/policy/compile_rule.sql
\ir ../functions/policy/check_budgets_are_stored.sql
\ir ../functions/policy/compile_policy.sql
\ir ../functions/policy/trial_call.sql
\ir ../functions/policy/failed_tests.sql
\ir ../functions/policy/explain_call.sql
\ir ../functions/policy/policy_traps.sql
\ir ../functions/policy/policy_warnings.sql
\ir ../functions/policy/check_policy.sql
\ir ../functions/policy/replace_budgets.sql
\ir ../functions/policy/apply_policy.sql
\ir ../triggers/keep_policies.sql

grant select on gateledger.policies to gateledger_admin;
grant execute on function gateledger.apply_policy, gateledger.check_policy to gateledger_admin;
