create or replace function gateledger_app.sign_out(token text)
returns void
language sql volatile security definer
set search_path = pg_catalog, pg_temp
begin atomic
  delete from gateledger_private.sign_ins s where s.digest = gateledger_private.secret_digest(token);
end;

comment on function gateledger_app.sign_out is 'Ends one session.';
