-- Recording an outcome, and taking one back.

create or replace function gateledger_private.checked_moment(name text, value text)
returns timestamptz
language plpgsql stable
set timezone = 'UTC'
as $$
declare
  v_text text := gateledger_private.checked_text(name, value, 100);
  v_moment timestamptz;
begin
  if v_text is null then
    return null;
  end if;

  -- Postgres alone would also take 05/08/2026, and guess which number is the month.
  if v_text ~ '^[0-9]{4}-[0-9]{2}-[0-9]{2}($|[Tt ])' then
    begin
      v_moment := v_text::timestamptz;
    exception when data_exception then
      null;
    end;
  end if;

  if v_moment is null or v_moment < '1970-01-01' then
    perform gateledger_private.fail('invalid_argument',
      format('%s is %s, which is not a date or time since 1970.', name, gateledger_private.quoted(v_text)),
      'Write it as 2026-09-02 or 2026-09-02T14:30:00Z. Without a zone it is in UTC.');
  elsif v_moment > now() + interval '1 day' then
    perform gateledger_private.fail('invalid_argument',
      format('%s is %s, which is in the future.', name, gateledger_private.quoted(v_text)),
      'Give the time that it happened, or leave it out to mean now.');
  end if;
  return v_moment;
end
$$;

comment on function gateledger_private.checked_moment is
  'An argument that is a past time in ISO 8601. Blank gives null.';

create or replace function gateledger_private.checked_web_address(name text, value text, required boolean)
returns text
language plpgsql stable
as $$
declare
  v_text text := gateledger_private.checked_prose(name, value, 2000, required);
  v_url text := gateledger_private.first_url(v_text);
begin
  if v_text is not null and v_url is null then
    perform gateledger_private.fail('invalid_argument',
      format('%s is %s, which is not a web address.', name, gateledger_private.quoted(v_text)),
      'Give a URL that starts with https:// or http://.');
  end if;
  return v_url;
end
$$;

comment on function gateledger_private.checked_web_address is
  'An argument that is a URL, read as the URL in an entry is, so that the two spellings agree. Blank gives null.';

create or replace function gateledger_private.check_outcome_count(report gateledger_private.outcomes)
returns void
language plpgsql volatile
as $$
begin
  -- Whoever reads a decision sorts its artifact's outcomes.
  if (
    select count(*) > 1000 from gateledger_private.outcomes o
    where o.artifact_url = report.artifact_url and o.gate = report.gate and o.retracts_id is null
  ) then
    perform gateledger_private.fail('too_many',
      format('%s has 1,000 outcomes, which is the limit.', gateledger_private.quoted(report.artifact_url, 300)),
      'Report each event once. An idempotency_key makes a retry add nothing.');
  end if;
end
$$;

comment on function gateledger_private.check_outcome_count is
  'Refuses a new outcome that has taken its artifact past the limit.';

create or replace function gateledger_private.replayed_outcome(draft gateledger_private.outcomes)
returns gateledger_private.outcomes
language plpgsql volatile
as $$
declare
  v_first gateledger_private.outcomes;
begin
  select * into strict v_first from gateledger_private.outcomes o
  where o.principal = draft.principal and o.idempotency_key = draft.idempotency_key;

  -- A row of schema version 2 may hold a credential.
  if (
    v_first.gate, gateledger_private.without_credentials(v_first.artifact_url),
    gateledger_private.without_credentials(v_first.outcome), v_first.occurred_at,
    gateledger_private.without_credentials(v_first.evidence_url)
  )
    is distinct from (draft.gate, draft.artifact_url, draft.outcome, draft.occurred_at, draft.evidence_url)
  then
    perform gateledger_private.fail('idempotency_conflict',
      format('The idempotency key %s recorded outcome %s, which has other content.',
        gateledger_private.quoted(draft.idempotency_key), v_first.id),
      'Use a new key for a new outcome.');
  end if;
  return v_first;
end
$$;

comment on function gateledger_private.replayed_outcome is 'The outcome that a retry repeats.';

create or replace function gateledger_private.current_rating(gate text, artifact_url text)
returns table (id bigint, surface text, decision text)
language sql stable
begin atomic
  select d.id, d.surface, d.decision from gateledger_private.decisions_on(current_rating.artifact_url) d
  where d.gate = current_rating.gate and d.is_retraction is null
    -- The offset keeps this a probe for each row read, instead of a join with every correction.
    and not exists (select from gateledger_private.gate_decisions later where later.corrects_id = d.id offset 0)
    and not exists (
      select from gateledger_private.superseded s where (s.surface, s.gate, s.id) = (d.surface, d.gate, d.id)
    )
  order by d.decided_at desc nulls last, d.id desc
  limit 1;
end;

comment on function gateledger_private.current_rating is
  'A gate''s newest rating of an artifact that was neither corrected nor retracted, if there is one.';

create or replace function gateledger_private.uncounted_warning(outcome jsonb)
returns text
language plpgsql stable
as $$
declare
  v_url text := outcome ->> 'artifact_url';
  v_nearest text;
begin
  if outcome -> 'retracted' = 'true' then
    return format('Outcome %s was retracted. To report it again, use a new idempotency key.', outcome -> 'id');
  elsif outcome ->> 'decision_id' is not null then
    return null;
  elsif exists (select from gateledger_private.current_rating(outcome ->> 'gate', v_url)) then
    return format('Every rating of %s is dated after this outcome, so it counts for no verdict. Check occurred_at.',
      gateledger_private.quoted(v_url, 300));
  end if;

  v_nearest := gateledger_private.near_artifact(v_url);
  return format('The gate %s has no rating of %s, so this outcome counts for no verdict until it has. %s',
    outcome ->> 'gate', gateledger_private.quoted(v_url, 300), case
      when v_nearest <> v_url
      then format('If you meant %s, record it again with that.', gateledger_private.quoted(v_nearest, 300))
      else 'Check the gate and the URL.'
    end);
end
$$;

comment on function gateledger_private.uncounted_warning is 'A warning when an outcome counts against no rating.';

create or replace function gateledger_private.new_outcome_warning(stored gateledger_private.outcomes)
returns text
language plpgsql stable
as $$
declare
  v_folded text := gateledger_private.fold(stored.outcome);
  v_nearest text;
begin
  -- Only the 500 before it are read, so that the cost does not grow with the ledger.
  -- A retraction follows what it retracts, so it is among the latest too.
  with latest as (
    select o.id, o.gate, o.outcome, o.retracts_id from gateledger_private.outcomes o
    where o.id < stored.id order by o.id desc limit 500
  )
  select gateledger_private.nearest(v_folded, array_agg(distinct gateledger_private.fold(l.outcome)))
  into v_nearest
  from latest l
  where l.gate = stored.gate and l.retracts_id is null
    and l.id not in (select r.retracts_id from latest r where r.retracts_id is not null);

  if gateledger_private.edit_distance(v_folded, v_nearest) between 1 and least(length(v_folded) / 4, 2) then
    return format('The outcome %s is new, and close to %s. They are counted apart, so keep to one spelling.',
      gateledger_private.quoted(stored.outcome), gateledger_private.quoted(v_nearest));
  end if;
  return null;
end
$$;

comment on function gateledger_private.new_outcome_warning is
  'A warning when an outcome looks like a typo that would be counted apart.';

create or replace function gateledger.record_outcome(
  gate text,
  artifact_url text,
  outcome text,
  occurred_at text default null,
  evidence_url text default null,
  idempotency_key text default null
)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
#variable_conflict use_variable
declare
  v_caller gateledger_private.principal := gateledger_private.caller('record');
  v_draft gateledger_private.outcomes;
  v_stored gateledger_private.outcomes;
  v_replayed boolean;
  v_given text := concat_ws(' ', artifact_url, outcome, evidence_url);
  v_outcome jsonb;
begin
  perform gateledger_private.require_quota(v_caller);
  v_draft.gate := (gateledger_private.writable_gate(gate)).name;
  v_draft.artifact_url := gateledger_private.checked_web_address('artifact_url', artifact_url, required => true);
  v_draft.outcome := gateledger_private.checked_prose('outcome', outcome, 100, required => true);
  v_draft.occurred_at := gateledger_private.checked_moment('occurred_at', occurred_at);
  v_draft.evidence_url := gateledger_private.checked_web_address('evidence_url', evidence_url, required => false);
  v_draft.idempotency_key := gateledger_private.checked_text('idempotency_key', idempotency_key, 255);
  perform gateledger_private.refuse_credential('idempotency_key', idempotency_key);
  v_draft.principal := v_caller.id;

  -- A concurrent retry waits here for the first attempt to commit, and then finds its row.
  insert into gateledger_private.outcomes as o (
    gate, artifact_url, outcome, occurred_at, evidence_url, principal, recorded_by, recorded_via, idempotency_key
  ) values (
    v_draft.gate, v_draft.artifact_url, v_draft.outcome, v_draft.occurred_at, v_draft.evidence_url, v_caller.id,
    v_caller.name, v_caller.via, v_draft.idempotency_key
  )
  on conflict do nothing
  returning o.* into v_stored;

  v_replayed := not found;
  if v_replayed then
    v_stored := gateledger_private.replayed_outcome(v_draft);
  else
    perform gateledger_private.check_outcome_count(v_stored);
  end if;

  v_outcome := gateledger_private.outcome_json(v_stored.id);
  return jsonb_build_object(
    'outcome', v_outcome,
    'warnings', array_remove(array[
      gateledger_private.uncounted_warning(v_outcome),
      gateledger_private.new_outcome_warning(v_stored),
      case when gateledger_private.without_credentials(v_given) <> v_given then
        'The report holds a credential, which is replaced by [redacted]. Revoke it if others may have seen it.'
      end
    ], null),
    'replayed', v_replayed
  );
end
$$;

comment on function gateledger.record_outcome is
  'Appends what happened to a rated artifact later, such as a revert. It is a program''s report, never a note or a
  verdict. Calibration counts it against the artifact''s latest rating from before it occurred.

  gate: The gate that rated the artifact, such as pr_merge.
  artifact_url: The artifact, spelt as in its rating.
  outcome: What happened, such as reverted or incident, in at most 100 characters.
  occurred_at: When, as 2026-09-02 or 2026-09-02T14:30:00Z. Blank means now.
  evidence_url: Where a person can check it, such as the revert or the incident report.
  idempotency_key: Makes a retry safe: the same content returns the first row, and other content is a conflict.
  returns: outcome, as it was stored; warnings; and replayed.';

create or replace function gateledger.retract_outcome(id bigint, reason text default null)
returns jsonb
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_caller gateledger_private.principal := gateledger_private.caller('record');
  v_reason text := gateledger_private.checked_prose('reason', reason, 2000);
  v_report gateledger.outcomes;
  v_replayed boolean;
begin
  perform gateledger_private.require_quota(v_caller);
  select * into v_report from gateledger.outcomes o where o.id = retract_outcome.id;
  if not found then
    perform gateledger_private.fail('not_found', format('There is no outcome %s.', id),
      'A decision lists its artifact''s outcomes, each with its id.');
  end if;

  -- Of two that race, the second waits here for the first to commit, and adds nothing.
  insert into gateledger_private.outcomes (
    gate, artifact_url, outcome, principal, recorded_by, recorded_via, retracts_id, reason
  ) values (
    v_report.gate, v_report.artifact_url, v_report.outcome, v_caller.id, v_caller.name, v_caller.via, v_report.id,
    v_reason
  )
  on conflict do nothing;
  v_replayed := not found;

  return jsonb_build_object(
    'outcome', gateledger_private.outcome_json(v_report.id), 'warnings', '[]'::jsonb, 'replayed', v_replayed);
end
$$;

comment on function gateledger.retract_outcome is
  'Takes back an outcome that was reported in error, so that it counts nowhere. The report stays in the record, with who
  retracted it. A second retraction adds nothing.

  id: The outcome''s id.
  reason: Why it was wrong, in at most 2000 characters.
  returns: outcome, with retracted_by, retracted_at and retraction_reason; warnings; and replayed.';
