create or replace function gateledger_private.approvals_missing(
  request_id bigint, requirements jsonb, voter text default null
)
returns integer
language plpgsql stable
as $$
begin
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
