create or replace function gateledger_app.finish_form(form_key text, result jsonb)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  update gateledger_private.sent_forms f
  set result = gateledger_private.encrypted(coalesce(finish_form.result, 'null')::text, form_key)
  where f.digest = gateledger_private.secret_digest(form_key);

  delete from gateledger_private.sent_forms f where f.digest = any (array(
    select stale.digest from gateledger_private.sent_forms stale
    where stale.sent_at < now() - interval '24 hours'
    limit 10 for update skip locked
  ));
  return result;
end
$$;

comment on function gateledger_app.finish_form is
  'Keeps and returns what a claimed form gave, and forgets a few forms that can no longer be sent.';
