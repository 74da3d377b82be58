create or replace function gateledger_private.draft_imported_note(
  item jsonb, date_order text, out draft gateledger_private.gate_decision_feedbacks, out warning text
)
language plpgsql stable
as $$
declare
  v_item jsonb := case jsonb_typeof(item) when 'string' then jsonb_build_object('note', item) else item end;
  v_date text := gateledger_private.trimmed(v_item ->> 'received_at');
begin
  draft.verdict := gateledger_private.checked_prose('Its verdict', v_item ->> 'verdict', 200);
  draft.note := gateledger_private.checked_prose('Its text', v_item ->> 'note', 20000);
  if draft.verdict is null and draft.note is null then
    perform gateledger_private.fail('invalid_entry', 'It has no "verdict" and no "note".', 'Give it one or both.');
  end if;

  draft.verdict := coalesce(draft.verdict, 'unspecified');
  draft.author := gateledger_private.checked_prose('Its author', v_item ->> 'author', 200);
  draft.received_at := gateledger_private.parse_ordered_date(v_date, date_order);
  warning := nullif(concat_ws(' ',
    case
      when v_date is not null and draft.received_at is null then
        gateledger_private.date_problem('"received_at"', v_date)
    end,
    gateledger_private.unlikely_date_warning('"received_at"', draft.received_at),
    (
      select 'These keys were left out: ' || string_agg(gateledger_private.quoted(key), ', ') || '.'
      from jsonb_object_keys(v_item - '{verdict,note,author,received_at}'::text[]) key
    )
  ), '');
end
$$;

comment on function gateledger_private.draft_imported_note is
  'The note that an item of human_feedback becomes, and what it loses on the way. An author is never made up.';
