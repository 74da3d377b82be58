-- A request or an event, as it may be stored.

create or replace function gateledger_private.words_policy_reads(tool_name text, payload jsonb)
returns text[]
language plpgsql stable
as $$
begin
  return array(
    with keys (key, is_whole) as (
      select distinct read, c.type in ('one_of', 'budget')
      from unnest(gateledger_private.tables_in_force(tool_name)) t, unnest(t.rules) r, unnest(r.conditions) c,
        unnest(c.key || case when c.type in ('budget', 'path') then c.texts end) read
      where read is not null
    )
    select word #>> '{}'
    from keys, unnest(gateledger_private.key_values(payload, string_to_array(key, '.', '*'), false)) value,
      unnest(value
        || case when is_whole then (gateledger_private.without_secrets(value, '[redacted]', true)).secrets end) word
    where value is not null
    union all
    select substring(run from E'^\x02([^\x03]*)')
    from unnest(gateledger_private.steps_of(tool_name, payload)) s, unnest(s.command || s.wrapped) run
    where run is not null
  );
end
$$;

comment on function gateledger_private.words_policy_reads is
  'What no guess may hide: each value that a tool''s rules and budgets read, each word of one compared whole, and
  each program that the call is seen to run.';

create or replace function gateledger_private.redacted_request(
  request gateledger_private.approval_requests, ruling gateledger_private.ruling
)
returns gateledger_private.approval_requests
language plpgsql stable
as $$
declare
  v_stored gateledger_private.approval_requests;
  v_secrets boolean := ruling.redact_secrets and gateledger_private.may_hold_secret(array_to_string(array[
    request.payload::text, request.subject, request.summary, request.preview, request.workflow_name, request.task_label,
    request.task_id, request.tool_name, request.revision_id, request.idempotency_key], ' '));
  v_drops_payload boolean := ruling.status = 'allow' and not ruling.keep_payload;
  v_has_keys boolean := ruling.redact <> '{}' and gateledger_private.mentions_key(request.payload, ruling.redact);
  v_texts text[];
  v_digest text;
  v_marker text;
begin
  if not (v_secrets or v_drops_payload or v_has_keys) then
    return request;
  end if;

  -- A reason can quote the call.
  v_texts := array[
    request.subject, request.summary, request.preview, request.workflow_name, request.task_label, request.reason];
  if v_secrets then
    -- Most calls with a sign of a secret only mention one, and need no digest.
    select secrets <> '{}' into v_secrets
    from gateledger_private.without_secrets(jsonb_build_array(request.payload, v_texts, request.task_id,
      request.tool_name, request.revision_id, request.idempotency_key), '[redacted]', guessing => true);
    if not (v_secrets or v_drops_payload or v_has_keys) then
      return request;
    end if;
  end if;
  v_stored := request;
  v_digest := coalesce(request.call_digest, gateledger_private.call_digest(request.tool_name, request.payload));
  v_marker := gateledger_private.marker_for(v_digest);

  if v_secrets then
    perform gateledger_private.refuse_credential('task_id', request.task_id),
      gateledger_private.refuse_credential('tool_name', request.tool_name),
      gateledger_private.refuse_credential('revision_id', request.revision_id),
      gateledger_private.refuse_credential('idempotency_key', request.idempotency_key);
  end if;
  if v_secrets or v_has_keys then
    select payload, texts into v_stored.payload, v_texts
    from gateledger_private.redact_call(request.payload, v_texts, ruling.redact, v_secrets,
      gateledger_private.words_policy_reads(request.tool_name, request.payload), v_marker);
    v_stored.subject := v_texts[1];
    v_stored.summary := v_texts[2];
    v_stored.preview := v_texts[3];
    v_stored.workflow_name := v_texts[4];
    v_stored.task_label := v_texts[5];
    v_stored.reason := v_texts[6];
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

create or replace function gateledger_private.redacted_event(event gateledger_private.task_events)
returns gateledger_private.task_events
language plpgsql stable
as $$
declare
  v_stored gateledger_private.task_events := event;
  v_keys text[];
  v_secrets boolean;
  v_marker text;
  v_texts text[];
begin
  select t.redact, t.redact_secrets into v_keys, v_secrets
  from gateledger_private.policy_tools t where t.name = '';
  v_secrets := v_secrets and gateledger_private.may_hold_secret(
    concat_ws(' ', event.payload, event.event_summary, event.task_id, event.event_type));
  if not (v_secrets or gateledger_private.mentions_key(event.payload, v_keys)) then
    return event;
  end if;

  if v_secrets then
    perform gateledger_private.refuse_credential('task_id', event.task_id),
      gateledger_private.refuse_credential('event_type', event.event_type);
  end if;
  v_marker := gateledger_private.marker_for(gateledger_private.keyed_digest(jsonb_build_array('event', event.payload)));
  select payload, texts into v_stored.payload, v_texts
  from gateledger_private.redact_call(event.payload, array[event.event_summary], v_keys, v_secrets, '{}', v_marker);
  v_stored.event_summary := v_texts[1];
  v_stored.marker := case when v_stored is distinct from event then v_marker end;
  return v_stored;
end
$$;

comment on function gateledger_private.redacted_event is
  'An agent''s event as it may be stored. It has no tool, so the settings at the top of the policy apply.';
