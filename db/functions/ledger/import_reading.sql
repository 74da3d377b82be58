-- Reading each entry's fields and date.

create or replace function gateledger_private.date_numbers(value text)
returns text[]
language sql immutable strict parallel safe
return regexp_match(left(gateledger_private.trimmed(value), 101) collate "C",
  '^((?:[A-Za-z]{3,9}\.?,? )?)([0-9]{1,2})(?:[-/.]|\. )([0-9]{1,2})(?:[-/.]|\. )([0-9]{4}|[0-9]{2})((?:[^0-9].*)?)$');

comment on function gateledger_private.date_numbers is
  'A date such as Wed 05/08/26 10:15 as its weekday, its three numbers and its time. Any other spelling gives null.';

create or replace function gateledger_private.parse_ordered_date(value text, date_order text)
returns date
language plpgsql stable
as $$
declare
  v_parts text[] := case when date_order is not null then gateledger_private.date_numbers(value) end;
  v_year text := v_parts[4];
begin
  if v_parts is null then
    return gateledger_private.parse_date(value);
  elsif length(v_year) = 2 then
    v_year := '20' || v_year;
  end if;
  return gateledger_private.parse_date(case date_order
    when 'dmy' then concat(v_parts[1], v_year, '-', v_parts[3], '-', v_parts[2], v_parts[5])
    when 'mdy' then concat(v_parts[1], v_year, '-', v_parts[2], '-', v_parts[3], v_parts[5])
  end);
end
$$;

comment on function gateledger_private.parse_ordered_date is
  'As parse_date, but a date of three numbers is read in the order given, dmy or mdy, and may have a year of two
  digits.';

create or replace function gateledger_private.entry_value(entry jsonb, key text)
returns jsonb
language sql immutable parallel safe
return nullif(coalesce(entry -> key, entry #> string_to_array(key, '.')), 'null');

comment on function gateledger_private.entry_value is
  'What an entry has under a key, or else under a path such as meta.ts.';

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

create or replace function gateledger_private.require_fields(fields jsonb, entries gateledger_private.import_entry[])
returns void
language plpgsql stable strict
as $$
declare
  v_field record;
begin
  for v_field in select * from jsonb_each_text(fields) f (name, key) loop
    -- A file that has the field under its usual key may share a folder with those that need the mapping.
    if (
      select bool_and(gateledger_private.entry_value((e.draft).payload, v_field.key) is null and case v_field.name
        when 'artifact_url' then (e.draft).artifact_url
        when 'decided_at' then (e.draft).decided_at::text
        when 'decision' then (e.draft).decision
        when 'producing_session_url' then (e.draft).producing_session_url
        when 'title' then (e.draft).title
      end is null)
      from unnest(entries) e where e.outcome is null
    ) then
      perform gateledger_private.fail('invalid_argument',
        format('No entry has the key %s, which is given for %s.', gateledger_private.quoted(v_field.key), v_field.name),
        'Check its spelling, or import this file without it.');
    end if;
  end loop;
end
$$;

comment on function gateledger_private.require_fields is
  'Refuses a file in which a mapped field is nowhere found, since a misspelt key would leave rows without it for good.';

create or replace function gateledger_private.salvage_entry(source text, artifact_key text, fields jsonb)
returns jsonb
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_entry json;
begin
  v_entry := regexp_replace(source, '\\u(0000|d[89a-f][0-9a-f]{2})', '\\ufffd', 'gi')::json;
  return case json_typeof(v_entry) when 'object' then jsonb_build_object(
    artifact_key, left(v_entry ->> artifact_key, 20000),
    'decided_at', left(v_entry ->> 'decided_at', 200),
    'human_feedback', v_entry -> 'human_feedback'
  ) || (
    select coalesce(
      jsonb_object_agg(key, left(coalesce(v_entry ->> key, v_entry #>> string_to_array(key, '.')), 20000)), '{}')
    from jsonb_each_text(fields) f (field, key) where field in ('artifact_url', 'decided_at')
  ) end;
exception
  when data_exception or statement_too_complex then
    return null;
end
$$;

comment on function gateledger_private.salvage_entry is
  'What can still be read of a rejected entry: enough to give it a key and to name its notes. It is never stored.';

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

create or replace function gateledger_private.read_entries(
  run gateledger_private.import_runs, gate text, surface text, name text, content text
)
returns gateledger_private.import_entry[]
language plpgsql stable
as $$
declare
  v_gate gateledger_private.gates := gateledger_private.writable_gate(gate);
  v_split record;
  v_entries gateledger_private.import_entry[] := array[]::gateledger_private.import_entry[];
begin
  for v_split in
    select s.*, count(*) over () as total, bool_or(starts_with(s.source, '{')) over () as any_object
    from gateledger_private.split_entries(name, content, v_gate.artifact_key) s
  loop
    if not v_split.any_object then
      perform gateledger_private.fail('invalid_json', 'The file holds no JSON object, so it gives no entries.',
        'A ledger is an array of objects, or one object a line.');
    elsif v_split.total > 250000 then
      perform gateledger_private.fail('too_large',
        format('The file has %s entries, and the limit is 250000.', v_split.total), 'Split it between two dates.');
    end if;
    v_entries := array_append(v_entries,
      gateledger_private.read_entry(run, v_gate, surface, v_split.place, v_split.source));
  end loop;
  perform gateledger_private.require_fields(run.fields, v_entries);
  return v_entries;
end
$$;

comment on function gateledger_private.read_entries is
  'Every entry of a file, read but not yet compared with the ledger.';
