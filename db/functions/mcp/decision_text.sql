create or replace function gateledger_private.decision_text(decision jsonb)
returns text
language sql stable strict
return concat_ws(e'\n',
  concat_ws(' ',
    '#' || (decision ->> 'id'),
    coalesce(decision ->> 'decided_at', 'undated'),
    decision ->> 'gate',
    (
      select string_agg(field || '=' || gateledger_private.quoted(decision ->> field, null), ' ' order by n)
      from unnest('{surface,decision,artifact_url,title,recorded_by}'::text[]) with ordinality f (field, n)
      where decision ->> field is not null
    ),
    'via ' || (decision ->> 'recorded_via'),
    coalesce('RETRACTS #' || (decision ->> 'retracts_id'), 'corrects #' || (decision ->> 'corrects_id')),
    (
      select case decision -> 'retracted' when 'true' then 'RETRACTED' else 'CORRECTED' end
        || ' by #' || string_agg(id, ', #')
      from jsonb_array_elements_text(decision -> 'corrected_by') id
    )
  ),
  '  entry: ' || gateledger_private.visible(decision ->> 'payload'),
  (select string_agg(gateledger_private.note_text(note), e'\n')
    from jsonb_array_elements(decision -> 'human_feedback') note)
);

comment on function gateledger_private.decision_text is
  'A decision for a model: one line, then its entry if present, then its notes.';
