create or replace function gateledger_private.token_epoch()
returns text
language plpgsql stable
as $$
begin
  -- A restored dump has other table OIDs or another cluster, and cannot know which tokens were spent after it
  -- was taken. A standby has the same of both.
  return (
    select left(encode(
      gateledger_private.hmac_sha256(concat_ws(':', 'epoch', c.system_identifier, s.tableoid), s.secret), 'hex'), 32)
    from gateledger_private.token_secret s, pg_control_system() c
  );
end
$$;

comment on function gateledger_private.token_epoch is
  'Changes when the database is restored from a dump, or its tokens are voided.';

create or replace function gateledger_private.wal_timeline()
returns integer
language sql stable
-- A promotion shows in the first until the next checkpoint, and in the second from then on.
return greatest(
  (pg_catalog.pg_control_recovery()).min_recovery_end_timeline, (pg_catalog.pg_control_checkpoint()).timeline_id
);

comment on function gateledger_private.wal_timeline is
  'Goes up when a standby is promoted, and after a point-in-time recovery.';

create or replace function gateledger_private.live_epochs()
returns text[]
language plpgsql stable
as $$
declare
  v_epoch text := gateledger_private.token_epoch();
begin
  return array[v_epoch, v_epoch || '-' || gateledger_private.wal_timeline()];
end
$$;

comment on function gateledger_private.live_epochs is
  'The epochs of approvals that are not void: one that outlasts a failover, and one that does not.';

create or replace function gateledger_private.new_approvals_epoch()
returns text
language sql stable
return (gateledger_private.live_epochs())[
  case when pg_catalog.current_setting('synchronous_standby_names') <> '' then 1 else 2 end
];

comment on function gateledger_private.new_approvals_epoch is
  'Only a synchronous standby is sure to know of every spend. Without one, a failover voids the approval.';
