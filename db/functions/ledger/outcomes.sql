-- What happened to an artifact after it was rated, as JSON.

create or replace function gateledger_private.outcome_json(id bigint)
returns jsonb
language plpgsql stable
as $$
begin
  return (
    select to_jsonb(o) || jsonb_build_object(
      'occurred_at', gateledger_private.utc(o.occurred_at),
      'recorded_at', gateledger_private.utc(o.recorded_at),
      'retracted_at', gateledger_private.utc(o.retracted_at),
      'provenance', 'reported by a program, unverified'
    )
    from gateledger.outcomes o where o.id = outcome_json.id
  );
end
$$;

comment on function gateledger_private.outcome_json is 'An outcome as every output shows it, with whose word it is.';

create or replace function gateledger_private.outcomes_of(gate text, artifact_url text)
returns jsonb
language plpgsql stable
as $$
begin
  -- Most artifacts have none, and are spared the view.
  perform from gateledger_private.outcomes o where o.artifact_url = outcomes_of.artifact_url;
  if not found then
    return '[]'::jsonb;
  end if;
  return to_jsonb(array(
    select gateledger_private.outcome_json(latest.id) - '{gate,artifact_url}'::text[]
      - '{retracted,retracted_by,retracted_at,retraction_reason}'::text[]
    from (
      select o.id, o.occurred_at from gateledger.outcomes o
      where o.artifact_url = outcomes_of.artifact_url and o.gate = outcomes_of.gate and not o.retracted
      order by 2 desc, 1 desc
      limit 20
    ) latest
    order by latest.occurred_at, latest.id
  ));
end
$$;

comment on function gateledger_private.outcomes_of is
  'An artifact''s 20 latest outcomes that stand, in the order that they occurred.';
