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
  case when decision #>> '{excerpt,match}' is not null then concat('  match',
    ' of #' || nullif(decision ->> 'matched_id', decision ->> 'id'),
    ' in ' || nullif(gateledger_private.quoted(decision #>> '{excerpt,field}'), 'null'), ': ',
    gateledger_private.quoted(
      concat(decision #>> '{excerpt,before}', decision #>> '{excerpt,match}', decision #>> '{excerpt,after}'), null)
  ) end,
  (
    select '  outcomes, reported by a program and unverified: ' || string_agg(
      format('%s %s (outcome %s, %s)', gateledger_private.quoted(outcome ->> 'outcome', null),
        left(outcome ->> 'occurred_at', 10), outcome ->> 'id',
        coalesce('counts against #' || (outcome ->> 'decision_id'), 'before any rating')), ', ')
    from jsonb_array_elements(decision -> 'outcomes') outcome
  ),
  '  entry: ' || gateledger_private.visible(decision ->> 'payload'),
  (
    select string_agg(concat(gateledger_private.note_text(note), ' (on #' || (note #>> '{gate_decision,id}')
      || ', whose verdict was ' || gateledger_private.quoted(note #>> '{gate_decision,decision}', null) || ')'), e'\n')
    from jsonb_array_elements(decision -> 'human_feedback') note
  )
);

comment on function gateledger_private.decision_text is
  'A decision for a model: one line, then its excerpt, outcomes and entry if present, then its notes.';
