-- API keys, and who is calling.

\if :fresh
\ir ../tables/api_keys.sql
\endif

\if :new_version
\ir ../types/principal.sql
\endif

\ir ../views/keys.sql
\ir ../functions/access/secret_digest.sql
\ir ../functions/access/present.sql
\ir ../functions/access/live_key.sql
\ir ../functions/access/presented_key.sql
\ir ../functions/access/has_scope.sql
\ir ../functions/access/caller.sql
\ir ../functions/access/live_key_id.sql
\ir ../functions/access/create_key.sql
\ir ../functions/access/rotate_key.sql
\ir ../functions/access/revoke_key.sql
\ir ../functions/access/function_scope.sql
\ir ../functions/access/scope_reads.sql
\ir ../functions/access/view_scopes.sql

grant select on gateledger.keys to gateledger_admin;
grant execute on function gateledger.create_key, gateledger.rotate_key, gateledger.revoke_key to gateledger_admin;
