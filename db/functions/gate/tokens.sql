-- An approval's token, and what ends it.

create or replace function gateledger_private.token_epoch()
returns text
language plpgsql stable
as $$
begin
  -- A restored dump has other table OIDs or another cluster, and cannot know which tokens were spent after it
  -- was taken. A standby has the same of both.
  return (
    select left(encode(gateledger_private.hmac_sha256(
      concat_ws(':', 'epoch', (pg_control_system()).system_identifier, s.tableoid), s.secret), 'hex'), 32)
    from gateledger_private.token_secret s
  );
end
$$;

comment on function gateledger_private.token_epoch is
  'Changes when the database is restored from a dump, or its tokens are voided.';

create or replace function gateledger_private.wal_timeline()
returns integer
-- In SQL it could not be inlined, and would be planned again in every transaction.
language plpgsql stable
as $$
begin
  -- A promotion shows in the first until the next checkpoint, and in the second from then on.
  return greatest((pg_control_recovery()).min_recovery_end_timeline, (pg_control_checkpoint()).timeline_id);
end
$$;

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

create or replace function gateledger_private.approval_token(
  review gateledger_private.reviews, request gateledger_private.approval_requests
)
returns text
language plpgsql stable
as $$
begin
  return format('gla_%s_%s', review.id, encode(gateledger_private.hmac_sha256(
    jsonb_build_array(
      review.id, review.token_epoch, gateledger_private.utc(review.token_expires_at),
      request.principal, request.task_id, request.thread_id, request.revision_id, request.tool_name,
      gateledger_private.payload_digest(request)
    )::text,
    (select s.secret from gateledger_private.token_secret s)
  ), 'hex'));
end
$$;

comment on function gateledger_private.approval_token is
  'The token of an approval. It is derived on demand, and stored nowhere.';

create or replace function gateledger_private.token_refusal(
  review gateledger_private.reviews, request gateledger_private.approval_requests,
  thread gateledger_private.review_threads, moment timestamptz
)
returns text
language plpgsql stable
as $$
begin
  return case
    when request.erasure_id is not null then 'erased'
    when exists (select from gateledger_private.token_uses u where u.review_id = review.id and u.refusal is null) then
      'already_used'
    when exists (
      select from gateledger_private.reviews w where w.request_id = review.request_id and w.action = 'withdraw'
    ) then 'withdrawn'
    when review.token_epoch <> all (gateledger_private.live_epochs()) then 'voided'
    when gateledger_private.has_changed_hands(thread) then 'voided'
    when review.token_expires_at <= moment then 'expired'
  end;
end
$$;

comment on function gateledger_private.token_refusal is 'Why an approval can no longer be spent, or null while it can.';

create or replace function gateledger_private.refusal_text(refusal text)
returns text
language sql immutable parallel safe
return case refusal
  when 'invalid_token' then 'This is not a token that was issued to this caller.'
  when 'wrong_task' then 'The token belongs to another task.'
  when 'call_mismatch' then 'The tool or payload is not the one that was approved.'
  when 'payload_required' then 'Some of the call was redacted, so its payload must be given with the token.'
  when 'withdrawn' then 'The approval was withdrawn before it was used.'
  when 'already_used' then 'The approval was already used.'
  when 'expired' then 'The approval expired before it was used.'
  when 'voided' then 'The approval was voided, by a restore, a failover or an admin.'
  when 'paused' then 'The approval is kept, and can be spent then if it is still in time.'
  when 'erased' then 'The operator erased this call. Do not run it, and do not ask for it again.'
  when 'policy_rejects' then 'The policy in force rejects this call.'
  when 'approvers_missing' then 'The policy in force wants approvals that this call lacks. Make a new request.'
end;

comment on function gateledger_private.refusal_text is 'Why an approval or an earlier allow is refused, in words.';

create or replace function gateledger_private.mark_voided()
returns void
language plpgsql volatile
as $$
declare
  v_epochs text[] := gateledger_private.live_epochs();
begin
  update gateledger_private.review_threads t set approval = 'voided'
  where t.id = any (array(
    select due.id from gateledger_private.review_threads due
    where due.approval = 'unspent' and due.approval_expires_at > statement_timestamp() and (
      select v.token_epoch from gateledger_private.reviews v
      where v.request_id = due.request_id and v.action = 'approve'
    ) <> all (v_epochs)
    order by due.approval_expires_at limit 1000
    for update skip locked
  ));
end
$$;

comment on function gateledger_private.mark_voided is
  'Shows a batch of the unspent approvals that a restore, a failover or void_tokens ended as voided.
  No refusal rests on it.';

create or replace function gateledger.void_tokens()
returns void
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  update gateledger_private.token_secret set secret = default;
  perform gateledger_private.mark_voided();
end
$$;

comment on function gateledger.void_tokens is
  'Voids every approval that is not yet spent. Restoring a dump does that by itself, and so does a failover without
  synchronous replication. Call this after restoring a disk snapshot or a base backup.

  returns: Nothing.';
