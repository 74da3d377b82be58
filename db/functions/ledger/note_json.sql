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
