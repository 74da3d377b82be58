create or replace function gateledger_private.replayed_decision_id(draft gateledger_private.gate_decisions)
returns bigint
language plpgsql volatile
as $$
declare
  v_first gateledger_private.gate_decisions;
begin
  select * into strict v_first from gateledger_private.gate_decisions d
  where d.principal = draft.principal and d.idempotency_key = draft.idempotency_key for key share;

  -- A row of schema version 1 or 2 may hold a credential.
  v_first.payload := gateledger_private.json_without_credentials(v_first.payload);
  -- The session is not compared: a retry may well come from a new one.
  if (v_first.gate, v_first.surface, v_first.corrects_id, v_first.is_retraction, v_first.payload)
    is distinct from (draft.gate, draft.surface, draft.corrects_id, draft.is_retraction, draft.payload)
  then
    perform gateledger_private.fail('idempotency_conflict',
      format('The idempotency key %s recorded decision %s, which has other content.',
        gateledger_private.quoted(draft.idempotency_key), v_first.id),
      'Use a new key for a new decision.');
  end if;
  return v_first.id;
end
$$;

comment on function gateledger_private.replayed_decision_id is 'The decision that a retry repeats.';

create or replace function gateledger_private.insert_decision(draft gateledger_private.gate_decisions)
returns bigint
language plpgsql volatile
as $$
declare
  v_id bigint;
begin
  insert into gateledger_private.gate_decisions (
    gate, surface, artifact_url, producing_session_url, decided_at, decision, title, writing_session_id,
    principal, recorded_by, recorded_via, corrects_id, idempotency_key, source_key, payload, is_retraction,
    owner, requirements, salt
  ) values (
    draft.gate, draft.surface, draft.artifact_url, draft.producing_session_url, draft.decided_at, draft.decision,
    draft.title, draft.writing_session_id, draft.principal, draft.recorded_by, draft.recorded_via,
    draft.corrects_id, draft.idempotency_key, draft.source_key, draft.payload, draft.is_retraction,
    draft.owner, draft.requirements, case when draft.gate = 'tool_call' then gen_random_uuid() end
  )
  on conflict do nothing
  returning id into v_id;
  return v_id;
end
$$;

comment on function gateledger_private.insert_decision is
  'Stores a draft and returns its id, or null when its idempotency key or source key is taken.';

create or replace function gateledger.record_decision(
  gate text,
  surface text,
  entry jsonb,
  writing_session_id text default null,
  corrects_id bigint default null,
  idempotency_key text default null,
  retracts_id bigint default null
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
-- One transaction may record thousands, with plans made for an empty ledger, and autovacuum cannot correct them before
-- it ends. At 2,000 decisions a write then read 20,000 rows instead of 1,600.
set enable_seqscan = off
-- A scan that cannot be avoided is then costed so high that it is compiled: 300 writes took 10.8 s against 0.5.
set jit = off
as $$
declare
  v_caller gateledger_private.principal := gateledger_private.caller('record');
  v_checked record := gateledger_private.draft_decision(gateledger_private.writable_gate(gate), surface, entry);
  v_draft gateledger_private.gate_decisions := v_checked.draft;
  v_warnings text[] := array[]::text[];
  v_new_id bigint;
  v_id bigint;
begin
  perform gateledger_private.require_quota(v_caller);
  v_draft.principal := v_caller.id;
  v_draft.recorded_by := v_caller.name;
  v_draft.recorded_via := v_caller.via;
  v_draft.corrects_id := corrects_id;
  v_draft.idempotency_key := gateledger_private.checked_text('idempotency_key', idempotency_key, 255);
  v_draft.writing_session_id := gateledger_private.checked_text('writing_session_id', writing_session_id, 200);
  if gateledger_private.may_hold_secret(concat_ws(' ', surface, idempotency_key, writing_session_id), false) then
    perform gateledger_private.refuse_credential('surface', surface),
      gateledger_private.refuse_credential('idempotency_key', idempotency_key),
      gateledger_private.refuse_credential('writing_session_id', writing_session_id);
  end if;

  if retracts_id is not null then
    v_draft := gateledger_private.draft_retraction(v_draft, retracts_id);
  else
    if corrects_id is not null then
      perform gateledger_private.check_correction(v_draft);
    end if;
    v_warnings := v_checked.warnings || array[
      gateledger_private.new_surface_warning(v_draft.surface),
      gateledger_private.new_verdict_warning(v_draft.gate, v_draft.surface, v_draft.decision),
      gateledger_private.new_artifact_warning(v_draft.artifact_url)
    ];
  end if;
  if v_checked.is_redacted then
    v_warnings := v_warnings
      || 'The entry holds a credential, which is replaced by [redacted]. Revoke it if others may have seen it.'::text;
  end if;
  if v_draft.writing_session_id is not null then
    perform gateledger_private.register_session(v_draft.writing_session_id);
  end if;

  -- A concurrent retry waits here for the first attempt to commit, and then finds its row.
  v_new_id := gateledger_private.insert_decision(v_draft);
  v_id := coalesce(v_new_id, gateledger_private.replayed_decision_id(v_draft));
  v_warnings := v_warnings || gateledger_private.second_correction_warning(v_draft.corrects_id, v_id);

  return jsonb_build_object(
    'gate_decision', gateledger_private.decision_json(v_id, true),
    'dropped', v_checked.dropped,
    'warnings', array_remove(v_warnings, null),
    'replayed', v_new_id is null
  );
end
$$;

comment on function gateledger.record_decision is
  'Appends one rating to the ledger, and returns it with any warnings and the path of each human_feedback key dropped.

  gate: A registered gate, such as pr_merge or issue_work.
  surface: The repository or area that was rated.
  entry: The rating, with any keys. The artifact''s URL, decided_at, decision and title are copied out of it.
  writing_session_id: The agent session that is writing.
  corrects_id: An earlier decision on the same artifact that this one corrects.
  idempotency_key: Makes a retry safe: the same content returns the first row, and other content is a conflict.
  retracts_id: An earlier decision of this gate and surface to withdraw. The entry then gives the reason, not a rating.
  returns: gate_decision, as get_gate_decision gives it; dropped, the paths of forged keys; warnings; and replayed.';
