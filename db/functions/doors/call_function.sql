-- Written by "make generate" from the signatures and grants of what agents may call. Do not edit it.
create or replace function gateledger_app.call_function(name text, arguments jsonb)
returns jsonb
language plpgsql volatile
as $$
begin
  if name = 'gateledger.find_precedents' then
    return gateledger.find_precedents(
      arguments ->> 'gate',
      arguments -> 'entry',
      arguments ->> 'surface',
      coalesce((arguments ->> 'max_results')::integer, 10)
    );
  end if;

  if name = 'gateledger.get_decision' then
    return gateledger.get_decision(
      arguments ->> 'thread_id',
      arguments ->> 'task_id'
    );
  end if;

  if name = 'gateledger.get_gate_calibration' then
    return gateledger.get_gate_calibration(
      arguments ->> 'gate',
      arguments ->> 'surface',
      coalesce((arguments ->> 'lately')::integer, 25)
    );
  end if;

  if name = 'gateledger.get_gate_decision' then
    return gateledger.get_gate_decision(
      (arguments ->> 'id')::bigint
    );
  end if;

  if name = 'gateledger.health' then
    return gateledger.health();
  end if;

  if name = 'gateledger.list_gate_surfaces' then
    return gateledger.list_gate_surfaces(
      arguments ->> 'gate'
    );
  end if;

  if name = 'gateledger.normalize_surface' then
    return to_jsonb(gateledger.normalize_surface(
      arguments ->> 'surface'
    ));
  end if;

  if name = 'gateledger.search_decisions' then
    return gateledger.search_decisions(
      coalesce(arguments -> 'filters', '{}'::jsonb),
      coalesce((arguments ->> 'page')::integer, 1),
      coalesce((arguments ->> 'per_page')::integer, 25)
    );
  end if;

  if name = 'gateledger.acknowledge_decision' then
    return gateledger.acknowledge_decision(
      arguments ->> 'thread_id'
    );
  end if;

  if name = 'gateledger.cancel_thread' then
    return gateledger.cancel_thread(
      arguments ->> 'thread_id'
    );
  end if;

  if name = 'gateledger.log_event' then
    return gateledger.log_event(
      arguments ->> 'task_id',
      arguments ->> 'event_type',
      arguments ->> 'event_summary',
      coalesce(arguments -> 'payload', '{}'::jsonb)
    );
  end if;

  if name = 'gateledger.mark_waiting' then
    return gateledger.mark_waiting(
      arguments ->> 'thread_id',
      (arguments ->> 'seconds')::integer
    );
  end if;

  if name = 'gateledger.record_decision' then
    return gateledger.record_decision(
      arguments ->> 'gate',
      arguments ->> 'surface',
      arguments -> 'entry',
      arguments ->> 'writing_session_id',
      (arguments ->> 'corrects_id')::bigint,
      arguments ->> 'idempotency_key',
      (arguments ->> 'retracts_id')::bigint
    );
  end if;

  if name = 'gateledger.record_outcome' then
    return gateledger.record_outcome(
      arguments ->> 'gate',
      arguments ->> 'artifact_url',
      arguments ->> 'outcome',
      arguments ->> 'occurred_at',
      arguments ->> 'evidence_url',
      arguments ->> 'idempotency_key'
    );
  end if;

  if name = 'gateledger.report_outcome' then
    return gateledger.report_outcome(
      arguments ->> 'task_id',
      arguments ->> 'outcome',
      case when arguments ? 'marks' then
        array(select jsonb_array_elements_text(arguments -> 'marks'))::text[]
      end,
      coalesce(arguments -> 'details', '{}'::jsonb)
    );
  end if;

  if name = 'gateledger.request_decision' then
    return gateledger.request_decision(
      arguments ->> 'task_id',
      arguments ->> 'tool_name',
      arguments ->> 'subject',
      coalesce(arguments -> 'payload', '{}'::jsonb),
      arguments ->> 'workflow_name',
      arguments ->> 'task_label',
      arguments ->> 'preview',
      arguments ->> 'summary',
      arguments ->> 'risk_level',
      (arguments ->> 'expires_in')::integer,
      arguments ->> 'idempotency_key',
      coalesce((arguments ->> 'rejoin')::boolean, false)
    );
  end if;

  if name = 'gateledger.require_approval' then
    return gateledger.require_approval(
      arguments ->> 'task_id',
      arguments ->> 'signature',
      arguments ->> 'tool_name',
      arguments -> 'payload'
    );
  end if;

  if name = 'gateledger.retract_outcome' then
    return gateledger.retract_outcome(
      (arguments ->> 'id')::bigint,
      arguments ->> 'reason'
    );
  end if;

  if name = 'gateledger.validate_approval' then
    return gateledger.validate_approval(
      arguments ->> 'task_id',
      arguments ->> 'signature',
      arguments ->> 'tool_name',
      arguments -> 'payload',
      arguments ->> 'attempt_id'
    );
  end if;

  if name = 'gateledger_app.tool_find_gate_precedents' then
    return gateledger_app.tool_find_gate_precedents(
      arguments ->> 'gate',
      arguments -> 'entry',
      arguments ->> 'surface',
      coalesce((arguments ->> 'max_results')::integer, 10),
      coalesce((arguments ->> 'max_chars')::integer, 20000)
    );
  end if;

  if name = 'gateledger_app.tool_get_decision' then
    return gateledger_app.tool_get_decision(
      arguments ->> 'thread_id',
      arguments ->> 'task_id',
      coalesce((arguments ->> 'wait')::integer, 0)
    );
  end if;

  if name = 'gateledger_app.tool_get_gate_calibration' then
    return gateledger_app.tool_get_gate_calibration(
      arguments ->> 'gate',
      arguments ->> 'surface',
      coalesce((arguments ->> 'lately')::integer, 25),
      coalesce((arguments ->> 'max_chars')::integer, 20000)
    );
  end if;

  if name = 'gateledger_app.tool_get_gate_decision' then
    return gateledger_app.tool_get_gate_decision(
      (arguments ->> 'id')::bigint,
      coalesce((arguments ->> 'offset')::integer, 0),
      coalesce((arguments ->> 'max_chars')::integer, 20000)
    );
  end if;

  if name = 'gateledger_app.tool_get_gate_decision_feedback' then
    return gateledger_app.tool_get_gate_decision_feedback(
      arguments ->> 'gate',
      arguments ->> 'surface',
      (arguments ->> 'decision_id')::bigint,
      coalesce((arguments ->> 'limit')::integer, 25),
      coalesce((arguments ->> 'offset')::integer, 0),
      coalesce((arguments ->> 'max_chars')::integer, 20000)
    );
  end if;

  if name = 'gateledger_app.tool_list_gate_surfaces' then
    return gateledger_app.tool_list_gate_surfaces(
      arguments ->> 'gate',
      coalesce((arguments ->> 'offset')::integer, 0),
      coalesce((arguments ->> 'max_chars')::integer, 20000)
    );
  end if;

  if name = 'gateledger_app.tool_search_gate_decisions' then
    return gateledger_app.tool_search_gate_decisions(
      coalesce(arguments -> 'filters', '{}'::jsonb),
      coalesce((arguments ->> 'limit')::integer, 10),
      coalesce((arguments ->> 'offset')::integer, 0),
      coalesce((arguments ->> 'include_payload')::boolean, false),
      coalesce((arguments ->> 'max_chars')::integer, 20000)
    );
  end if;

  if name = 'gateledger_app.tool_log_event' then
    return gateledger_app.tool_log_event(
      arguments ->> 'task_id',
      arguments ->> 'event_type',
      arguments ->> 'event_summary',
      coalesce(arguments -> 'payload', '{}'::jsonb)
    );
  end if;

  if name = 'gateledger_app.tool_record_gate_decision' then
    return gateledger_app.tool_record_gate_decision(
      arguments ->> 'gate',
      arguments ->> 'surface',
      arguments -> 'entry',
      (arguments ->> 'corrects_id')::bigint,
      arguments ->> 'idempotency_key',
      (arguments ->> 'retracts_id')::bigint
    );
  end if;

  if name = 'gateledger_app.tool_record_outcome' then
    return gateledger_app.tool_record_outcome(
      arguments ->> 'gate',
      arguments ->> 'artifact_url',
      arguments ->> 'outcome',
      arguments ->> 'occurred_at',
      arguments ->> 'evidence_url',
      arguments ->> 'idempotency_key'
    );
  end if;

  if name = 'gateledger_app.tool_request_decision' then
    return gateledger_app.tool_request_decision(
      arguments ->> 'task_id',
      arguments ->> 'tool_name',
      arguments ->> 'subject',
      coalesce(arguments -> 'payload', '{}'::jsonb),
      arguments ->> 'workflow_name',
      arguments ->> 'task_label',
      arguments ->> 'preview',
      arguments ->> 'summary',
      arguments ->> 'risk_level',
      (arguments ->> 'expires_in')::integer,
      arguments ->> 'idempotency_key',
      coalesce((arguments ->> 'rejoin')::boolean, false)
    );
  end if;

  if name = 'gateledger_app.tool_request_decision_and_poll' then
    return gateledger_app.tool_request_decision_and_poll(
      arguments ->> 'task_id',
      arguments ->> 'tool_name',
      arguments ->> 'subject',
      coalesce(arguments -> 'payload', '{}'::jsonb),
      arguments ->> 'workflow_name',
      arguments ->> 'task_label',
      arguments ->> 'preview',
      arguments ->> 'summary',
      arguments ->> 'risk_level',
      (arguments ->> 'expires_in')::integer,
      arguments ->> 'idempotency_key',
      coalesce((arguments ->> 'wait')::integer, 3),
      coalesce((arguments ->> 'rejoin')::boolean, false)
    );
  end if;

  if name = 'gateledger_app.tool_retract_outcome' then
    return gateledger_app.tool_retract_outcome(
      (arguments ->> 'id')::bigint,
      arguments ->> 'reason'
    );
  end if;

  if name = 'gateledger_app.tool_submit_revision' then
    return gateledger_app.tool_submit_revision(
      arguments ->> 'thread_id',
      arguments ->> 'revision_id',
      arguments ->> 'tool_name',
      arguments ->> 'subject',
      arguments -> 'request_payload',
      arguments ->> 'base_revision_id',
      arguments ->> 'event_summary',
      arguments ->> 'task_id'
    );
  end if;

  if name = 'gateledger_app.tool_validate_approval_token' then
    return gateledger_app.tool_validate_approval_token(
      arguments ->> 'task_id',
      arguments ->> 'signature',
      arguments ->> 'tool_name',
      arguments -> 'payload'
    );
  end if;

  raise undefined_function;
end
$$;

comment on function gateledger_app.call_function is
  'Calls one of agent_functions, with the caller''s own privileges. Each call is spelled out, so that a request
  builds and plans no SQL.';
