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
