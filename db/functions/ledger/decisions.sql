-- Finding a decision's other versions, and giving it as JSON.

create or replace function gateledger_private.decisions_on(url text)
returns setof gateledger_private.gate_decisions
language sql stable
begin atomic
  -- "offset 0" keeps the caller's other conditions out, so a plan made for a small table cannot pick their index.
  select * from gateledger_private.gate_decisions d where d.artifact_url = url offset 0;
end;

comment on function gateledger_private.decisions_on is 'The decisions about exactly this artifact.';

create or replace function gateledger_private.original_id(id bigint)
returns bigint
language sql stable
return coalesce((
  select m.original_id
  from gateledger_private.gate_decisions d
  join gateledger_private.decision_marks m
    on (m.surface, m.gate, m.kind, m.source_id) = (d.surface, d.gate, 'replacement', d.id)
  where d.id = original_id.id
), id);

comment on function gateledger_private.original_id is
  'The rating that a rating''s chain of corrections began at. One that corrects nothing is its own.';

create or replace function gateledger_private.versions_of(id bigint)
returns setof bigint
language plpgsql stable
as $$
declare
  v_original bigint := gateledger_private.original_id(id);
begin
  return next v_original;
  return query select m.decision_id from gateledger_private.decision_marks m where m.original_id = v_original;
end
$$;

comment on function gateledger_private.versions_of is 'A rating''s original, and every correction that stems from it.';

create or replace function gateledger_private.note_json(note gateledger_private.gate_decision_feedbacks)
returns jsonb
language sql stable parallel safe
return jsonb_build_object(
  'id', note.id,
  'verdict', note.verdict,
  'note', note.note,
  'received_at', note.received_at,
  'author', note.author,
  'channel', note.channel,
  'provenance', case note.channel
    when 'web_ui' then 'written by a signed-in person'
    else 'copied from a file, unverified'
  end,
  'recorded_at', gateledger_private.utc(note.recorded_at)
);

comment on function gateledger_private.note_json is
  'A note as every output shows it, with how far its channel can be trusted.';

create or replace function gateledger_private.decision_json(id bigint, include_payload boolean)
returns jsonb
language plpgsql stable
-- As in record_decision, which shares these plans with reads: at 2,000 decisions a receipt read 10,000 rows without it.
set enable_seqscan = off
-- As in record_decision, it goes with the switch above.
set jit = off
as $$
declare
  v_decision jsonb;
  v_payload jsonb;
  v_annotated boolean;
begin
  select
    jsonb_build_object(
      'id', d.id,
      'gate', d.gate,
      'surface', d.surface,
      'artifact_url', d.artifact_url,
      'producing_session_url', d.producing_session_url,
      'decided_at', d.decided_at,
      'decision', d.decision,
      'title', d.title,
      'writing_session_id', d.writing_session_id,
      'recorded_by', d.recorded_by,
      'recorded_via', d.recorded_via,
      'recorded_at', gateledger_private.utc(d.recorded_at),
      'corrects_id', d.corrects_id,
      'corrected_by', '[]'::jsonb,
      'retracts_id', case when d.is_retraction then d.corrects_id end,
      'retracted', false,
      'human_feedback', '[]'::jsonb
    ),
    case when include_payload then d.payload end,
    d.corrects_id is not null
      or exists (select from gateledger_private.gate_decisions later where later.corrects_id = decision_json.id)
      or exists (select from gateledger_private.gate_decision_feedbacks f where f.gate_decision_id = decision_json.id)
  into v_decision, v_payload, v_annotated
  from gateledger_private.gate_decisions d
  where d.id = decision_json.id;

  -- Most decisions have no correction and no note, and are spared this statement.
  if v_annotated then
    v_decision := v_decision || jsonb_build_object(
      'corrected_by', coalesce(
        nullif(array(
          select later.id from gateledger_private.gate_decisions later
          where later.corrects_id = decision_json.id order by later.id limit 100
        ), '{}'),
        (select d.corrected_by from gateledger.decisions d where d.id = decision_json.id)
      ),
      'retracted', (select d.retracted from gateledger.decisions d where d.id = decision_json.id),
      'human_feedback', array(
        select gateledger_private.note_json(f) from gateledger_private.gate_decision_feedbacks f
        where f.gate_decision_id = decision_json.id order by f.id
      )
    );
  end if;
  -- Last, since each step that follows would unpack the whole entry again.
  return case when include_payload then jsonb_set(v_decision, '{payload}', v_payload) else v_decision end;
end
$$;

comment on function gateledger_private.decision_json is
  'A decision as SQL, REST, MCP and the pages all show it, or null.';
