create or replace function gateledger_private.merged_requirements(one jsonb, other jsonb)
returns jsonb
language plpgsql immutable parallel safe
as $$
begin
  if one is null and other is null then
    return null;
  end if;
  return (
    with strictest as (
      select gateledger_private.name_key(r.reviewers) as reviewers, max(coalesce(r.approvals, 1)) as approvals
      from jsonb_to_recordset(coalesce(one, '[]') || coalesce(other, '[]')) r (reviewers text, approvals integer)
      group by 1
    )
    select jsonb_agg(to_jsonb(s) order by s.reviewers) from strictest s
    -- "Any two people" adds nothing to "two from finance", and must not let outsiders answer.
    where s.reviewers is not null
      or s.approvals > (select coalesce(max(g.approvals), 1) from strictest g where g.reviewers is not null)
  );
end
$$;

comment on function gateledger_private.merged_requirements is
  'The shortest list of requirements that satisfies both of these, or null when any one person will do.';
