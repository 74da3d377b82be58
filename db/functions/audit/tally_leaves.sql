create or replace function gateledger_private.tally_leaves(from_leaf bigint, until_leaf bigint)
returns void
language plpgsql volatile
as $$
begin
  insert into gateledger_private.activity_tallies as t (status, bucket, answers, seconds)
  select r.status, r.bucket, count(*), sum(r.seconds)
  from gateledger_private.seals s,
    -- The limit keeps this a look-up for each leaf, and never a scan of the record.
    lateral (select * from gateledger_private.tallied_rows r where r.kind = s.kind and r.row_id = s.row_id limit 1) r
  where s.leaf_index >= from_leaf and s.leaf_index < until_leaf
  group by r.status, r.bucket
  on conflict (status, bucket) do update
  set answers = t.answers + excluded.answers, seconds = t.seconds + excluded.seconds;
end
$$;

comment on function gateledger_private.tally_leaves is 'Adds a stretch of the sealed log to activity_tallies.';
