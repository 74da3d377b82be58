create or replace function gateledger.add_note(
  decision_id bigint, verdict text, note text default null, received_at text default null
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_author text := gateledger_private.signed_in_person();
  v_verdict text := gateledger_private.checked_prose('verdict', verdict, 200, required => true);
  -- A browser sends each line break as two characters.
  v_text text := gateledger_private.checked_prose('note', replace(note, E'\r\n', E'\n'), 20000);
  v_today date := (now() at time zone 'UTC')::date;
  v_date date := case
    when gateledger_private.trimmed(received_at) is null then v_today
    else gateledger_private.parse_date(received_at)
  end;
  v_note gateledger_private.gate_decision_feedbacks;
begin
  if not exists (select from gateledger.decisions d where d.id = decision_id) then
    perform gateledger_private.fail('not_found', format('There is no decision %s.', decision_id),
      'Search the ledger for its id.');
  elsif v_date is null then
    perform gateledger_private.fail('invalid_argument', gateledger_private.date_problem('received_at', received_at),
      'Write it as YYYY-MM-DD.');
  elsif v_date < date '1970-01-01' then
    -- A browser's date field reads 12/20/26 as the year 26.
    perform gateledger_private.fail('invalid_argument',
      format('received_at is %s, which is before 1970.', to_json(v_date)), 'Write the year with all four digits.');
  elsif v_date > v_today + 1 then
    perform gateledger_private.fail('invalid_argument',
      format('received_at is %s, which is in the future.', to_json(v_date)),
      'Give the day of the note, or leave it blank for today.');
  end if;

  -- A note can never be removed, so a double click must not write two.
  perform pg_advisory_xact_lock(hashtextextended('gateledger.add_note:' || v_author, 0));
  select * into v_note from gateledger_private.gate_decision_feedbacks f
  where f.gate_decision_id = decision_id and f.channel = 'web_ui' and f.recorded_at > now() - interval '1 minute'
    and (f.author, f.verdict, f.note, f.received_at) is not distinct from (v_author, v_verdict, v_text, v_date);

  if not found then
    insert into gateledger_private.gate_decision_feedbacks (
      gate_decision_id, verdict, note, received_at, author, channel
    )
    values (decision_id, v_verdict, v_text, v_date, v_author, 'web_ui')
    returning * into v_note;
  end if;
  return gateledger_private.note_json(v_note);
end
$$;

comment on function gateledger.add_note is
  'Appends the signed-in person''s note to a decision, and returns it. The same note within a minute is written once.

  decision_id: The decision that the note concerns.
  verdict: What the person makes of it, in a few words.
  note: Their reasons, in at most 20,000 characters.
  received_at: The day that the note was given. Blank means today, in UTC.
  returns: The note: id, verdict, note, received_at, author, channel, provenance and recorded_at.';
