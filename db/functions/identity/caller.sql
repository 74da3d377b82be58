-- Who is calling: the key that was presented, or else the login.

create or replace function gateledger_private.secret_digest(secret text)
returns bytea
language sql stable strict parallel safe
return sha256(convert_to(secret, 'UTF8'));

comment on function gateledger_private.secret_digest is 'What is stored in place of a random secret.';

create or replace function gateledger_private.present(credential text, via text)
returns void
language plpgsql volatile
as $$
begin
  -- An empty setting means "my own login", so a missing credential must not be passed on as empty.
  perform set_config('gateledger.credential', coalesce(nullif(credential, ''), 'missing'), true),
    set_config('gateledger.via', via, true);
end
$$;

comment on function gateledger_private.present is
  'Makes a client''s credential the caller for the rest of the transaction.';

create or replace function gateledger_private.live_key(credential text)
returns setof gateledger_private.api_keys
language sql stable
begin atomic
  -- A small table is scanned. As a subquery, the digest is then worked out once, and not for each row.
  select * from gateledger_private.api_keys k
  where k.digest = (select gateledger_private.secret_digest(credential)) and k.revoked_at is null;
end;

comment on function gateledger_private.live_key is 'The key that a credential is, unless it is revoked.';

create or replace function gateledger_private.presented_key()
returns gateledger_private.api_keys
language plpgsql stable
as $$
declare
  v_credential text := current_setting('gateledger.credential', true);
  v_key gateledger_private.api_keys;
begin
  select * into v_key from gateledger_private.live_key(v_credential);
  if not found then
    perform gateledger_private.fail('unauthenticated',
      case v_credential when 'missing' then 'No API key was given.' else 'The API key is wrong or revoked.' end,
      'Send a key in X-API-Key or as a Bearer token. "gateledger key create" makes one.');
  end if;
  return v_key;
end
$$;

comment on function gateledger_private.presented_key is 'The live key that this transaction presented.';

create or replace function gateledger_private.has_scope(scopes text[], scope text)
returns boolean
language sql immutable parallel safe
return coalesce(scope = any (scopes) or (scope = 'read' and scopes && '{record,audit}'), false);

comment on function gateledger_private.has_scope is 'Scopes follow the roles: whoever records or audits may also read.';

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
      return (
        'login:' || session_user, session_user::text, 'sql'::text, null::text, false
      )::gateledger_private.principal;
    end if;
    -- The login is part of it, so that two logins do not become one by sharing a role.
    return (
      format('role:%I/%I', session_user, v_role), v_role, 'sql'::text, null::text, false
    )::gateledger_private.principal;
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
    end,
    v_key.owner,
    coalesce(v_key.over_quota_until > statement_timestamp(), false)
  )::gateledger_private.principal;
end
$$;

comment on function gateledger_private.caller is
  'Who is calling: the presented key, which must have the scope, or else the database login and the role that it set.';
