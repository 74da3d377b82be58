create or replace function gateledger_private.draft_decision(
  gate gateledger_private.gates, surface text, entry jsonb, stand_ins jsonb default null,
  out draft gateledger_private.gate_decisions, out dropped text[], out warnings text[], out is_redacted boolean
)
language plpgsql stable
as $$
declare
  v_scrubbed record;
  v_read jsonb;
  v_date text;
begin
  if jsonb_typeof(entry) is distinct from 'object' then
    perform gateledger_private.fail('invalid_entry',
      format('entry must be a JSON object, and is %s.', coalesce('a JSON ' || jsonb_typeof(entry), 'missing')),
      format('Send one rating, such as {"%s": "https://…", "decided_at": "2026-09-02", "decision": "hold"}.',
        gate.artifact_key));
  end if;
  perform gateledger_private.checked_json('entry', entry, 64, 512 * 1024);

  v_scrubbed := gateledger_private.scrub(entry);
  dropped := v_scrubbed.dropped;
  draft.payload := gateledger_private.json_without_credentials(v_scrubbed.kept);
  is_redacted := draft.payload <> v_scrubbed.kept;
  draft.gate := gate.name;
  draft.surface :=
    gateledger_private.checked_text('surface', gateledger.normalize_surface(surface), 200, required => true);

  v_read := case when stand_ins is null then v_scrubbed.kept else v_scrubbed.kept || stand_ins end;
  if is_redacted then
    -- Each on its own, so that an artifact's URL has one spelling whatever else its entry holds.
    select jsonb_object_agg(key, gateledger_private.json_without_credentials(value)) into v_read
    from jsonb_each(v_read);
  end if;
  v_date := gateledger_private.trimmed(v_read ->> 'decided_at');
  draft.decided_at := gateledger_private.parse_date(v_date);
  draft.artifact_url := gateledger_private.first_url(v_read ->> gate.artifact_key);
  draft.producing_session_url := coalesce(
    gateledger_private.first_url(v_read ->> 'producing_session'),
    gateledger_private.first_url(v_read ->> 'spawned_session')
  );
  if jsonb_typeof(v_read -> 'decision') = 'string' then
    draft.decision := gateledger_private.checked_text('The entry''s decision', v_read ->> 'decision', 200);
  end if;
  if jsonb_typeof(v_read -> 'title') in ('string', 'number') then
    draft.title := gateledger_private.clip(gateledger_private.trimmed(v_read ->> 'title'), 500);
  end if;

  warnings := array_remove(array[
    case when draft.artifact_url is null then
      format('The entry has no URL%s under "%s", so this decision has no artifact.',
        case when length(v_read ->> gate.artifact_key) > 16384 then ' of at most 16384 characters' end,
        gate.artifact_key)
    end,
    case
      when v_date is null then 'The entry has no "decided_at", so this decision is undated.'
      when draft.decided_at is null then
        gateledger_private.date_problem('"decided_at"', v_date) || ' This decision is undated.'
      else gateledger_private.unlikely_date_warning('"decided_at"', draft.decided_at)
    end,
    case when draft.decision is null then 'The entry has no text under "decision", so this decision has no verdict.' end
  ], null);
end
$$;

comment on function gateledger_private.draft_decision is
  'The row that an entry becomes: checked, scrubbed, redacted and promoted, but not stored. Recording and importing
  share it. stand_ins are read in place of the entry''s own keys, and are not stored in it.';
