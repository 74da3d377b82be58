-- A limit on what a key stores in a day. The sealer does the counting, in count_stored_bytes.

create or replace function gateledger_private.require_quota(caller gateledger_private.principal)
returns void
language plpgsql stable
as $$
declare
  v_limit bigint;
begin
  if caller.is_over_quota then
    select q.bytes_a_day into v_limit from gateledger_private.quotas q where q.principal = caller.id;
    perform gateledger_private.fail('over_quota',
      format('The key %s has used up its quota of %s bytes (%s) stored in a day.',
        gateledger_private.quoted(caller.name), v_limit, pg_size_pretty(v_limit)),
      'It starts afresh at midnight UTC. The operator can raise it with "gateledger key quota".');
  end if;
end
$$;

comment on function gateledger_private.require_quota is 'Refuses a key that may store no more today.';

create or replace function gateledger.set_quota(key_name text, bytes_a_day bigint)
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_id bigint := gateledger_private.live_key_id(key_name);
begin
  if bytes_a_day is null or bytes_a_day < 1 then
    perform gateledger_private.fail('invalid_argument', 'A quota is at least 1 byte.',
      'To stop a key, pause or revoke it.');
  end if;
  insert into gateledger_private.quotas (principal, bytes_a_day) values ('key:' || v_id, set_quota.bytes_a_day)
  on conflict (principal) do update set bytes_a_day = excluded.bytes_a_day;
end
$$;

comment on function gateledger.set_quota is
  'Sets how much a key may store from one midnight UTC to the next: requests, events, attempts to spend, ledger entries
  and outcomes, each counted as uncompressed text. Past that, they are refused with over_quota.

  key_name: The key.
  bytes_a_day: The limit. A new key has 2 GiB.
  returns: Nothing.';
