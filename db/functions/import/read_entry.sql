create or replace function gateledger_private.read_entry(
  run gateledger_private.import_runs, gate gateledger_private.gates, surface text, place integer, source text
)
returns gateledger_private.import_entry
language plpgsql stable
as $$
declare
  v_entry gateledger_private.import_entry;
  v_value jsonb;
  v_mapped record;
  v_checked record;
  v_draft gateledger_private.gate_decisions;
begin
  v_entry.place := place;
  begin
    v_value := gateledger_private.parse_json('The entry', source);
    v_mapped := gateledger_private.mapped_values(run, gate.artifact_key, v_value);
    v_checked := gateledger_private.draft_decision(gate, surface, v_value, v_mapped.stand_ins);
    v_draft := v_checked.draft;
    v_entry.draft := v_draft;
    v_entry.dropped := v_checked.dropped;
    v_entry.doubt := v_mapped.doubt;
    if v_checked.is_redacted then
      v_entry.unredacted := (gateledger_private.scrub(v_value)).kept;
    end if;
  exception when sqlstate 'GL000' then
    v_entry.outcome := 'rejected';
    v_entry.reason := concat_ws(' ',
      gateledger_private.without_credentials(sqlerrm), gateledger_private.typed_character_hint(sqlerrm));
    -- It keeps its ordinal, so that mending it later moves no other entry's key.
    v_value := gateledger_private.salvage_entry(source, gate.artifact_key, run.fields);
    if v_value is null then
      return v_entry;
    end if;
    v_mapped := gateledger_private.mapped_values(run, gate.artifact_key, v_value - 'human_feedback');
    v_draft := (gateledger_private.draft_decision(gate, surface, v_value - 'human_feedback', v_mapped.stand_ins)).draft;
  end;

  v_entry.feedback := v_value -> 'human_feedback';
  -- Stored keys and pins have no closing bracket at the end of their URL.
  v_entry.key_prefix := format('%s|%s|%s|%s', gate.name, surface, left(rtrim(v_draft.artifact_url, '.,;:)]'), 512),
    to_char(v_draft.decided_at::timestamp, 'YYYY-MM-DD'));
  return v_entry;
end
$$;

comment on function gateledger_private.read_entry is
  'One entry as the row that it would become, or as rejected, with the reason.';
