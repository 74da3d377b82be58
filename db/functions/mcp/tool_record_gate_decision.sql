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
