-- Keeping each budget's count as calls are permitted, withdrawn or lapse.

\ir ../views/budget_history.sql
\ir ../functions/budgets/count_earlier_calls.sql
\ir ../functions/budgets/settle_approval.sql
\ir ../functions/budgets/prune_budgets.sql
