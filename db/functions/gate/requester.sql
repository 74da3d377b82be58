-- Who is asking the gate.

create or replace function gateledger_private.requester()
returns gateledger_private.principal
language plpgsql stable
as $$
begin
  -- Even a poll is refused on a standby, which could show a token that the primary has seen spent.
  if pg_is_in_recovery() then
    perform gateledger_private.fail('read_only', 'This database is a standby, and does not answer for approvals.',
      'Ask the primary.');
  end if;
  return gateledger_private.caller('request');
end
$$;

comment on function gateledger_private.requester is 'Who is asking the approval gate.';

create or replace function gateledger_private.require_fresh_snapshot()
returns void
language plpgsql volatile
as $$
begin
  -- Locking a row that has changed since the snapshot is a serialization failure, which such callers retry.
  -- The lock is given back at once, or a long transaction could hold up the admin.
  perform from gateledger_private.control_changes for share;
  raise raise_exception;
exception when raise_exception then
  null;
end
$$;

comment on function gateledger_private.require_fresh_snapshot is
  'Above read committed, fails a transaction that does not see the policy, keys, reviewers and tokens as they are now.';

create or replace function gateledger_private.current_requester()
returns gateledger_private.principal
language plpgsql volatile
as $$
declare
  v_caller gateledger_private.principal := gateledger_private.requester();
begin
  if current_setting('transaction_isolation') in ('repeatable read', 'serializable') then
    perform gateledger_private.require_fresh_snapshot();
  end if;
  return v_caller;
end
$$;

comment on function gateledger_private.current_requester is
  'Who is asking for a permission, provided that their transaction sees the policy, keys and tokens as they are now.';

create or replace function gateledger_private.is_own(caller_id text, principal text, asked_at timestamptz)
returns boolean
language plpgsql stable
as $$
begin
  if principal = caller_id collate "C" then
    return true;
  end if;
  -- Before schema version 3, a request did not say which of its login's roles had asked.
  return starts_with(caller_id, 'role:') and principal = 'login:' || session_user collate "C"
    and asked_at < (select min(v.installed_at) from gateledger_private.schema_versions v where v.version >= 3);
end
$$;

comment on function gateledger_private.is_own is 'Whether a caller may see and finish what a principal asked then.';

create or replace function gateledger_private.is_revoked(principal text)
returns boolean
language plpgsql stable
as $$
begin
  if not starts_with(principal, 'key:') then
    return false;
  end if;
  return exists (
    select from gateledger_private.api_keys k where k.id = substr(principal, 5)::bigint and k.revoked_at is not null
  );
end
$$;

comment on function gateledger_private.is_revoked is 'Whether a caller is a key that has been revoked.';

create or replace function gateledger_private.has_changed_hands(thread gateledger_private.review_threads)
returns boolean
language plpgsql stable
as $$
begin
  if not starts_with(thread.principal, 'key:') then
    return false;
  end if;
  -- The names differ for a request that raced the change, and the times for a key that came back to its first owner.
  return exists (
    select from gateledger_private.api_keys k
    where k.id = substr(thread.principal, 5)::bigint
      and (k.owner is distinct from thread.owner or k.owner_changed_at > thread.opened_at)
  );
end
$$;

comment on function gateledger_private.has_changed_hands is
  'Whether the key that opened a thread has had its owner changed since. Such a thread permits nothing.';
