create or replace function gateledger_private.rejudge_threads()
returns void
language plpgsql volatile
as $$
declare
  v_version integer := (select max(p.version) from gateledger_private.policy_versions p);
  v_thread gateledger_private.review_threads;
  v_requirements jsonb;
  v_until timestamptz := clock_timestamp() + interval '200 milliseconds';
begin
  for v_thread in
    select * from gateledger_private.review_threads t
    where t.state in ('pending_review', 'changes_requested') and t.judged_under < v_version
    order by t.judged_under limit 200
    for update skip locked
  loop
    select (gateledger_private.ruling_in_force(r, locking => false)).requirements into v_requirements
    from gateledger_private.approval_requests r where r.id = v_thread.request_id;
    update gateledger_private.review_threads t set requirements = v_requirements, judged_under = v_version
    where t.id = v_thread.id;
    exit when clock_timestamp() > v_until;
  end loop;
end
$$;

comment on function gateledger_private.rejudge_threads is
  'Brings a batch of open threads'' requirements up to a new policy, for the inbox. An answer never rests on this copy:
  it asks the policy in force.';
