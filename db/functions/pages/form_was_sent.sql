create or replace function gateledger_app.form_was_sent(form_key text)
returns boolean
language sql stable security definer
set search_path = pg_catalog, pg_temp
return exists (
  select from gateledger_private.sent_forms f where f.digest = gateledger_private.secret_digest(form_key)
);

comment on function gateledger_app.form_was_sent is 'Whether this form has taken effect.';
