-- Counting the people who have approved against those that policy asks for.

create or replace function gateledger_private.counted_voters(
  request_id bigint, requirements jsonb, reviewers text, voter text
)
returns text[]
language plpgsql stable
-- Planning it for each call took about 2 ms, eight times what running it does.
set plan_cache_mode = force_generic_plan
as $$
declare
  v_owner text := (select r.owner from gateledger_private.approval_requests r where r.id = counted_voters.request_id);
begin
  return array(
    -- Materialized, or each vote's name could be normalised once for every person.
    with votes as materialized (
      select name, gateledger_private.name_key(name) as name_key, cast_at from (
        select v.reviewer, v.created_at from gateledger_private.reviews v
        where v.request_id = counted_voters.request_id and v.action in ('vote', 'approve')
        union all
        select voter, 'infinity' where voter is not null
      ) given (name, cast_at)
    )
    select v.name from votes v
    join gateledger_private.eligible_reviewers e on e.name_key = v.name_key and e.since <= v.cast_at
    where e.group_name is not distinct from reviewers
      and gateledger_private.owner_rule_counts(v_owner, requirements, e.name, e.admin)
    group by v.name order by min(v.cast_at)
  );
end
$$;

comment on function gateledger_private.counted_voters is
  'The different people whose votes on a proposal count now, for one group or for anyone. A voter may be supposed.';

create or replace function gateledger_private.tally(request_id bigint, requirements jsonb, voter text default null)
returns table (reviewers text, approvals integer, counted text[])
language sql stable
begin atomic
  select r.reviewers, r.approvals, gateledger_private.counted_voters(request_id, requirements, r.reviewers, voter)
  from jsonb_to_recordset(coalesce(requirements, '[{"approvals": 1}]')) r (reviewers text, approvals integer)
  -- Without this, the query for the voters would run for each place where a caller uses them.
  offset 0;
end;

comment on function gateledger_private.tally is
  'Each requirement of a proposal, with the people whose votes count for it.';

create or replace function gateledger_private.approvals_missing(
  request_id bigint, requirements jsonb, voter text default null
)
returns integer
language plpgsql stable
as $$
begin
  if requirements is null then
    return case when gateledger_private.counted_voters(request_id, null, null, voter) = '{}' then 1 else 0 end;
  end if;

  -- A group's vote is also anyone's.
  return (
    select greatest(sum(short) filter (where t.reviewers is not null), sum(short) filter (where t.reviewers is null))
    from gateledger_private.tally(request_id, requirements, voter) t,
      greatest(t.approvals - cardinality(t.counted), 0) short
  );
end
$$;

comment on function gateledger_private.approvals_missing is
  'How many more votes a proposal needs. It takes fewer people when one of them is in two of its groups.';

create or replace function gateledger_private.voters(request_id bigint, requirements jsonb, voter text default null)
returns text[]
language plpgsql stable
as $$
begin
  return array(
    select distinct name from gateledger_private.tally(request_id, requirements, voter) t, unnest(t.counted) name
    order by 1
  );
end
$$;

comment on function gateledger_private.voters is 'Everyone whose vote on a proposal counts for some requirement.';
