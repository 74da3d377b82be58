create or replace function gateledger_app.claim_form(form_key text)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  -- Of two sendings at once, the second waits here until the first commits or is refused.
  insert into gateledger_private.sent_forms (digest) values (gateledger_private.secret_digest(form_key))
  on conflict do nothing;
  if found then
    return null;
  end if;
  return (
    select gateledger_private.decrypted(f.result, form_key)::jsonb from gateledger_private.sent_forms f
    where f.digest = gateledger_private.secret_digest(form_key)
  );
end
$$;

comment on function gateledger_app.claim_form is
  'What this form gave when it was sent before. Null means that it is new: act, and call finish_form in this
  transaction.';
