create or replace function gateledger_private.mapped_values(
  run gateledger_private.import_runs, artifact_key text, entry jsonb, out stand_ins jsonb, out doubt text
)
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_written text;
  v_date date;
begin
  if run.fields is not null then
    select jsonb_object_agg(
      case f.field when 'artifact_url' then artifact_key when 'producing_session_url' then 'producing_session'
        else f.field end,
      mapped.held)
    into stand_ins
    from jsonb_each_text(run.fields) f (field, key), gateledger_private.entry_value(entry, f.key) mapped (held)
    where mapped.held is not null;
  end if;

  v_written := coalesce(stand_ins ->> 'decided_at', entry ->> 'decided_at');
  if stand_ins ->> 'decided_at' ~ '^[0-9]{10}([0-9]{3})?(\.[0-9]+)?$' then
    -- Logs count seconds or milliseconds since 1970.
    v_date := (to_timestamp(left(v_written, 10)::bigint) at time zone 'UTC')::date;
  elsif gateledger_private.date_numbers(v_written) is not null then
    v_date := gateledger_private.parse_ordered_date(v_written, run.date_order);
    -- Stored undated, it would stay so for good, and mending the file would add it a second time.
    doubt := case
      when v_date is not null then null
      when run.date_order is not null then
        format('Its date, %s, is no date in the order %s.', gateledger_private.quoted(v_written), run.date_order)
      else format('Its date, %s, cannot be read without the order of its day and month. Give --date-order dmy or mdy.',
        gateledger_private.quoted(v_written))
    end;
  end if;

  if v_date is not null then
    stand_ins := coalesce(stand_ins, '{}') || jsonb_build_object('decided_at', v_date);
  end if;
end
$$;

comment on function gateledger_private.mapped_values is
  'What a run''s fields and date order put in place of an entry''s usual keys, and why its date holds it back, if it
  does.';
