create or replace function gateledger_app.readable_view(credential text, view_name text)
returns oid
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_view oid;
  v_key gateledger_private.api_keys;
  v_scopes text[];
begin
  -- The server's login may read more than this key may. So the key is checked here, and presented to the views
  -- whose rows depend on who reads.
  perform gateledger_private.present(credential, 'api');
  select c.oid into v_view
  from pg_class c, gateledger_private.live_key(credential) k, unnest(k.scopes) scope
  where c.relnamespace = 'gateledger'::regnamespace and c.relname = view_name and c.relkind = 'v'
    and gateledger_private.scope_reads(scope, c.oid);
  if found then
    return v_view;
  end if;

  v_key := gateledger_private.presented_key();

  select gateledger_private.view_scopes(c.oid) into v_scopes
  from pg_class c where c.relnamespace = 'gateledger'::regnamespace and c.relname = view_name and c.relkind = 'v';
  if v_scopes <> '{}' then
    perform gateledger_private.fail('forbidden',
      format('The key %s lacks the %s scope.', gateledger_private.quoted(v_key.name), v_scopes[1]),
      format('Use a key made with --scope %s.', v_scopes[1]));
  elsif 'audit' = any (v_key.scopes) and to_regrole('gateledger_auditor') is null then
    perform gateledger_private.fail('forbidden', 'The role gateledger_auditor is missing, so audit keys read nothing.',
      'Run "gateledger db install", which says what a DBA must do.');
  end if;
  raise sqlstate 'PG205' using
    message = format('No view open to keys is named %s.', gateledger_private.quoted(view_name)),
    hint = '/openapi.json lists them.';
end
$$;

comment on function gateledger_app.readable_view is
  'The public view of this name, which the key must be allowed to read.';
