alter table gateledger_private.api_keys
  drop constraint api_keys_scopes_known,
  add constraint api_keys_scopes_known check (scopes <> '{}' and scopes <@ '{read,record,request,audit}');

\ir ../../tables/admin_events.sql
\ir ../../tables/activity_tallies.sql
