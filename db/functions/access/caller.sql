create or replace function gateledger_private.caller(scope text)
returns gateledger_private.principal
language plpgsql stable
as $$
declare
  v_key gateledger_private.api_keys;
  v_role text;
begin
  -- A login that reached this far holds the grant, which is all the check that it needs.
  if coalesce(current_setting('gateledger.credential', true), '') = '' then
    -- Inside a definer, only this setting still shows a "set role". One of ours chooses rights, and names nobody.
    v_role := current_setting('role');
    if v_role in ('none', session_user) or v_role in (
      'gateledger_reader', 'gateledger_recorder', 'gateledger_requester', 'gateledger_human', 'gateledger_admin',
      'gateledger_auditor'
    ) then
      return ('login:' || session_user, session_user::text, 'sql'::text)::gateledger_private.principal;
    end if;
    -- The login is part of it, so that two logins do not become one by sharing a role.
    return (format('role:%I/%I', session_user, v_role), v_role, 'sql'::text)::gateledger_private.principal;
  end if;

  v_key := gateledger_private.presented_key();
  if not gateledger_private.has_scope(v_key.scopes, scope) then
    perform gateledger_private.fail('forbidden',
      format('The key %s lacks the %s scope.', gateledger_private.quoted(v_key.name), scope),
      format('Use a key made with --scope %s.', scope));
  end if;

  return (
    'key:' || v_key.id,
    v_key.name,
    case
      when current_setting('gateledger.via', true) in ('api', 'mcp') then current_setting('gateledger.via')
      else 'sql'
    end
  )::gateledger_private.principal;
end
$$;

comment on function gateledger_private.caller is
  'Who is calling: the presented key, which must have the scope, or else the database login and the role that it set.';
