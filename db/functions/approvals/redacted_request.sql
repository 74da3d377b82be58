create or replace function gateledger_private.redacted_request(
  request gateledger_private.approval_requests, ruling gateledger_private.ruling
)
returns gateledger_private.approval_requests
language plpgsql stable
as $$
declare
  v_stored gateledger_private.approval_requests := request;
  v_secrets boolean := ruling.redact_secrets and gateledger_private.may_hold_credential(concat_ws(' ',
    request.payload, request.subject, request.summary, request.preview, request.workflow_name, request.task_label,
    request.task_id, request.tool_name, request.revision_id, request.idempotency_key));
  v_drops_payload boolean := ruling.status = 'allow' and not ruling.keep_payload;
  v_digest text;
  v_marker text;
  v_hidden text[] := array[]::text[];
begin
  if not (v_secrets or v_drops_payload or gateledger_private.mentions_key(request.payload, ruling.redact)) then
    return request;
  end if;
  v_digest := coalesce(request.call_digest, gateledger_private.call_digest(request.tool_name, request.payload));
  v_marker := gateledger_private.marker_for(v_digest);

  if v_secrets or ruling.redact <> '{}' then
    select kept, hidden into v_stored.payload, v_hidden
    from gateledger_private.redact_payload(request.payload, ruling.redact, v_secrets, v_marker);
  end if;
  if v_secrets then
    perform gateledger_private.refuse_credential('task_id', request.task_id),
      gateledger_private.refuse_credential('tool_name', request.tool_name),
      gateledger_private.refuse_credential('revision_id', request.revision_id),
      gateledger_private.refuse_credential('idempotency_key', request.idempotency_key);
  end if;
  if v_secrets or v_stored.payload <> request.payload then
    v_stored.subject := gateledger_private.redacted_text(request.subject, v_hidden, v_secrets, v_marker);
    v_stored.summary := gateledger_private.redacted_text(request.summary, v_hidden, v_secrets, v_marker);
    v_stored.preview := gateledger_private.redacted_text(request.preview, v_hidden, v_secrets, v_marker);
    v_stored.workflow_name := gateledger_private.redacted_text(request.workflow_name, v_hidden, v_secrets, v_marker);
    v_stored.task_label := gateledger_private.redacted_text(request.task_label, v_hidden, v_secrets, v_marker);
    -- A reason can quote the call.
    v_stored.reason := gateledger_private.redacted_text(request.reason, v_hidden, v_secrets, v_marker);
    v_stored.marker := case when v_stored is distinct from request then v_marker end;
  end if;

  if v_drops_payload then
    v_stored.payload := '{}';
    v_stored.withheld := 'payload';
  elsif v_stored.payload <> request.payload then
    v_stored.withheld := 'values';
  end if;
  if v_stored.withheld is not null then
    v_stored.call_digest := v_digest;
  end if;
  if request.idempotency_key is not null and (v_stored.withheld is not null or v_stored.marker is not null) then
    v_stored.replay_digest := gateledger_private.keyed_digest(gateledger_private.request_content(request));
  end if;
  return v_stored;
end
$$;

comment on function gateledger_private.redacted_request is
  'A request that policy has seen, as it may be stored. Keyed digests stand for what is left out.';
