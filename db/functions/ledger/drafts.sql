-- Checking a rating, a correction or a retraction, before it is stored.

create or replace function gateledger_private.first_url(prose text)
returns text
language plpgsql immutable strict parallel safe
set standard_conforming_strings = on
as $$
declare
  -- "](" ends a URL too, or the label of a Markdown link would run on into its target.
  v_run text := split_part(
    substring(prose collate "und-x-icu"
      from '(?i)https?://[^\s"''`<>\\\u2018\u2019\u201c\u201d.,;:)\]][^\s"''`<>\\\u2018\u2019\u201c\u201d]*'),
    '](', 1
  );
  v_url text := rtrim(v_run, '.,;:)]');
  v_unclosed integer;
begin
  -- Every list repeats a row's URLs, so they cannot be as long as an entry.
  if length(v_url) > 16384 then
    return null;
  elsif v_url = v_run then
    return v_url;
  end if;
  -- A bracket that the URL itself opened is part of it, as in /wiki/Gate_(logic).
  v_unclosed := length(translate(v_url, ')]', '')) - length(translate(v_url, '([', ''));
  return v_url || left(substring(substr(v_run, length(v_url) + 1) from '^[])]*'), greatest(v_unclosed, 0));
end
$$;

comment on function gateledger_private.first_url is
  'The first web address in a text, without the punctuation around it. One of over 16,384 characters is none.';

create or replace function gateledger_private.unlikely_date_warning(name text, value date)
returns text
language sql stable parallel safe
return case
  when value < date '1970-01-01' then format('%s is %s, which is before 1970. Check its year.', name, to_json(value))
  -- A day's grace, for the time zones ahead of the server's.
  when value > current_date + 1 then
    format('%s is %s, which is in the future, so it is listed as the newest until then.', name, to_json(value))
end;

comment on function gateledger_private.unlikely_date_warning is
  'A warning when a date is long past or has not come yet, as after a slip in its year.';

create or replace function gateledger_private.draft_decision(
  gate gateledger_private.gates, surface text, entry jsonb, stand_ins jsonb default null,
  out draft gateledger_private.gate_decisions, out dropped text[], out warnings text[], out is_redacted boolean
)
language plpgsql stable
as $$
declare
  v_scrubbed record;
  v_read jsonb;
  v_date text;
begin
  if jsonb_typeof(entry) is distinct from 'object' then
    perform gateledger_private.fail('invalid_entry',
      format('entry must be a JSON object, and is %s.', coalesce('a JSON ' || jsonb_typeof(entry), 'missing')),
      format('Send one rating, such as {"%s": "https://…", "decided_at": "2026-09-02", "decision": "hold"}.',
        gate.artifact_key));
  end if;
  perform gateledger_private.checked_json('entry', entry, 64, 512 * 1024);

  v_scrubbed := gateledger_private.scrub(entry);
  dropped := v_scrubbed.dropped;
  draft.payload := gateledger_private.json_without_credentials(v_scrubbed.kept);
  is_redacted := draft.payload <> v_scrubbed.kept;
  draft.gate := gate.name;
  draft.surface :=
    gateledger_private.checked_text('surface', gateledger.normalize_surface(surface), 200, required => true);

  v_read := case when stand_ins is null then v_scrubbed.kept else v_scrubbed.kept || stand_ins end;
  if is_redacted then
    -- Each on its own, so that an artifact's URL has one spelling whatever else its entry holds.
    select jsonb_object_agg(key, gateledger_private.json_without_credentials(value)) into v_read
    from jsonb_each(v_read);
  end if;
  v_date := gateledger_private.trimmed(v_read ->> 'decided_at');
  draft.decided_at := gateledger_private.parse_date(v_date);
  draft.artifact_url := gateledger_private.first_url(v_read ->> gate.artifact_key);
  draft.producing_session_url := coalesce(
    gateledger_private.first_url(v_read ->> 'producing_session'),
    gateledger_private.first_url(v_read ->> 'spawned_session')
  );
  if jsonb_typeof(v_read -> 'decision') = 'string' then
    draft.decision := gateledger_private.checked_text('The entry''s decision', v_read ->> 'decision', 200);
  end if;
  if jsonb_typeof(v_read -> 'title') in ('string', 'number') then
    draft.title := gateledger_private.clip(gateledger_private.trimmed(v_read ->> 'title'), 500);
  end if;

  warnings := array_remove(array[
    case when draft.artifact_url is null then
      format('The entry has no URL%s under "%s", so this decision has no artifact.',
        case when length(v_read ->> gate.artifact_key) > 16384 then ' of at most 16384 characters' end,
        gate.artifact_key)
    end,
    case
      when v_date is null then 'The entry has no "decided_at", so this decision is undated.'
      when draft.decided_at is null then
        gateledger_private.date_problem('"decided_at"', v_date) || ' This decision is undated.'
      else gateledger_private.unlikely_date_warning('"decided_at"', draft.decided_at)
    end,
    case when draft.decision is null then 'The entry has no text under "decision", so this decision has no verdict.' end
  ], null);
end
$$;

comment on function gateledger_private.draft_decision is
  'The row that an entry becomes: checked, scrubbed, redacted and promoted, but not stored. Recording and importing
  share it. stand_ins are read in place of the entry''s own keys, and are not stored in it.';

create or replace function gateledger_private.cited_decision(argument text, id bigint)
returns gateledger_private.gate_decisions
language plpgsql stable
as $$
declare
  v_cited gateledger_private.gate_decisions;
begin
  select * into v_cited from gateledger_private.gate_decisions d where d.id = cited_decision.id;
  if not found then
    perform gateledger_private.fail('invalid_correction',
      format('%s is %s, and there is no such decision.', argument, id), 'Search for the decision to get its id.');
  elsif v_cited.is_retraction then
    perform gateledger_private.fail('invalid_correction',
      format('%s is %s, which is a retraction and rates nothing.', argument, id),
      'To bring a retracted rating back, record it again.');
  end if;
  -- Before any other refusal can quote a person's review.
  perform gateledger_private.writable_gate(v_cited.gate);
  return v_cited;
end
$$;

comment on function gateledger_private.cited_decision is 'The rating that a correction or retraction cites.';

create or replace function gateledger_private.check_correction(draft gateledger_private.gate_decisions)
returns void
language plpgsql stable
as $$
declare
  v_earlier gateledger_private.gate_decisions := gateledger_private.cited_decision('corrects_id', draft.corrects_id);
  v_key text := (gateledger_private.resolve_gate(v_earlier.gate)).artifact_key;
  -- With no URL, the artifact is whatever the entry has under the gate's key, such as "#12".
  v_artifact text :=
    gateledger_private.without_credentials(coalesce(v_earlier.artifact_url, v_earlier.payload ->> v_key));
  v_claimed text := coalesce(draft.artifact_url, draft.payload ->> v_key);
  -- Rows of schema version 1 lack a URL's closing bracket, which their entries have.
  v_same_artifact boolean := v_artifact is not distinct from v_claimed
    or coalesce(gateledger_private.first_url(v_earlier.payload ->> v_key) = v_claimed, false);
begin
  if v_earlier.gate <> draft.gate or not v_same_artifact then
    perform gateledger_private.fail('invalid_correction',
      format('corrects_id is %s, a %s decision on the artifact %s, and this is a %s decision on %s.', draft.corrects_id,
        v_earlier.gate, gateledger_private.quoted(v_artifact), draft.gate, gateledger_private.quoted(v_claimed)),
      'A correction has the gate and artifact of the decision that it corrects. '
      'If those were wrong, withdraw it with retracts_id, and record the rating again.');
  end if;
end
$$;

comment on function gateledger_private.check_correction is
  'Refuses a correction that cites another artifact''s decision.';

create or replace function gateledger_private.draft_retraction(
  draft gateledger_private.gate_decisions, retracts_id bigint
)
returns gateledger_private.gate_decisions
language plpgsql stable
as $$
declare
  v_earlier gateledger_private.gate_decisions := gateledger_private.cited_decision('retracts_id', retracts_id);
  v_draft gateledger_private.gate_decisions := draft;
begin
  if draft.corrects_id is not null then
    perform gateledger_private.fail('invalid_correction', 'Both corrects_id and retracts_id are given.',
      'Give corrects_id to replace a rating, or retracts_id to withdraw it.');
  elsif (v_earlier.gate, v_earlier.surface) <> (draft.gate, draft.surface) then
    perform gateledger_private.fail('invalid_correction',
      format('retracts_id is %s, a %s decision on the surface %s, and this is a %s decision on %s.', retracts_id,
        v_earlier.gate, gateledger_private.quoted(v_earlier.surface), draft.gate,
        gateledger_private.quoted(draft.surface)),
      'A retraction has the gate and surface of the decision that it retracts.');
  end if;

  -- It is filed beside what it retracts, and rates nothing.
  v_draft.corrects_id := retracts_id;
  v_draft.is_retraction := true;
  v_draft.artifact_url := v_earlier.artifact_url;
  v_draft.decided_at := v_earlier.decided_at;
  v_draft.title := v_earlier.title;
  v_draft.decision := null;
  return v_draft;
end
$$;

comment on function gateledger_private.draft_retraction is
  'A draft as the row that withdraws an earlier decision: a correction that puts no rating in its place.';
