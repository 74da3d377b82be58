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
  select redact, redact_secrets into v_keys, v_secrets from gateledger_private.event_redaction();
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
