-- Replaying past requests through a draft policy.

\ir ../functions/simulation/replay_requests.sql
\ir ../functions/simulation/simulate_policy.sql

grant execute on function gateledger.simulate_policy to gateledger_admin;
