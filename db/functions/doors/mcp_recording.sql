-- The MCP tools that write to the ledger.

create or replace function gateledger_app.tool_record_gate_decision(
  gate text, surface text, entry jsonb, corrects_id bigint default null, idempotency_key text default null,
  retracts_id bigint default null
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_budget integer := gateledger_private.result_budget(20000);
  v_receipt jsonb := gateledger.record_decision(
    gate, surface, entry, current_setting('gateledger.session_id', true), corrects_id, idempotency_key, retracts_id);
  v_brief jsonb := gateledger_private.fit_json(v_receipt #- '{gate_decision,payload}', v_budget);
  v_forged jsonb := v_receipt -> 'dropped';
begin
  -- A gate's template may well carry an empty human_feedback. Nothing was lost with it, so the text raises no alarm.
  if v_forged <> '[]' then
    v_forged := v_forged - (gateledger_private.scrub(entry)).dropped_blanks;
  end if;

  return jsonb_build_object(
    'data', case when length(v_receipt::text) <= v_budget then v_receipt else v_brief || jsonb_build_object(
      'left_out', 'The entry is stored whole, and is too long to repeat here. '
        'A search with include_payload and max_chars gives it.'
    ) end,
    'text', concat_ws(e'\n',
      case v_receipt -> 'replayed' when 'true' then 'Already recorded, so nothing was added:' else 'Recorded:' end,
      gateledger_private.decision_text(v_brief -> 'gate_decision'),
      (
        select format('Dropped %s human_feedback key(s), since only a person can leave a note: %s',
          jsonb_array_length(v_forged), gateledger_private.clip(gateledger_private.visible(v_forged::text), 2000))
        where v_forged <> '[]'
      )
    )
  );
end
$$;

comment on function gateledger_app.tool_record_gate_decision is
  'Append one rating to the ledger. It can never be changed or removed: to correct one, record another with
  corrects_id.

  gate: A registered gate, such as pr_merge or issue_work.
  surface: The repository or area that was rated, spelt as the ledger already spells it.
  entry: The rating, with any keys. Give the URL under "pr" (pr_merge) or "issue" (issue_work), "decided_at"
    (YYYY-MM-DD), "decision", "title" and "reason".
  corrects_id: An earlier decision on the same artifact that this one corrects.
  idempotency_key: Any unique text. A retry with it adds no second row.
  retracts_id: An earlier decision to withdraw, such as one with the wrong URL. The entry then gives a "reason".';

create or replace function gateledger_app.tool_record_outcome(
  gate text,
  artifact_url text,
  outcome text,
  occurred_at text default null,
  evidence_url text default null,
  idempotency_key text default null
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_receipt jsonb := gateledger.record_outcome(gate, artifact_url, outcome, occurred_at, evidence_url, idempotency_key);
begin
  return jsonb_build_object(
    'data', v_receipt,
    'text', format('%s outcome %s, %s of %s, at %s. It stands as a program''s report, and is no note or verdict.',
      case v_receipt -> 'replayed' when 'true' then 'Already recorded, so nothing was added:' else 'Recorded:' end,
      v_receipt #> '{outcome,id}', gateledger_private.quoted(v_receipt #>> '{outcome,outcome}'),
      gateledger_private.quoted(v_receipt #>> '{outcome,artifact_url}', 300),
      v_receipt #>> '{outcome,occurred_at}')
  );
end
$$;

comment on function gateledger_app.tool_record_outcome is
  'Append what happened to a rated artifact later, such as a revert. retract_outcome takes a wrong one back.

  gate: The gate that rated the artifact, such as pr_merge.
  artifact_url: The artifact, spelt as in its rating.
  outcome: What happened, such as reverted or incident, in at most 100 characters.
  occurred_at: When, as 2026-09-02 or 2026-09-02T14:30:00Z. The default is now.
  evidence_url: Where a person can check it, such as the revert or the incident report.
  idempotency_key: Any unique text. A retry with it adds no second row.';

create or replace function gateledger_app.tool_retract_outcome(id bigint, reason text default null)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_receipt jsonb := gateledger.retract_outcome(id, reason);
begin
  return jsonb_build_object(
    'data', v_receipt,
    'text', format('%s outcome %s, %s of %s. It counts against no rating.',
      case v_receipt -> 'replayed' when 'true' then 'Already retracted, so nothing was added:' else 'Retracted:' end,
      id, gateledger_private.quoted(v_receipt #>> '{outcome,outcome}'),
      gateledger_private.quoted(v_receipt #>> '{outcome,artifact_url}', 300))
  );
end
$$;

comment on function gateledger_app.tool_retract_outcome is
  'Take back an outcome that was reported in error. People still see the report, and that you retracted it.

  id: The outcome''s id, which is not a decision''s.
  reason: Why it was wrong.';
