create or replace function gateledger_private.policy_warnings(tool gateledger_private.policy_tools)
returns setof text
language plpgsql stable
set plan_cache_mode = force_generic_plan
as $$
begin
  return query
  with leaves as (
    select r.rule ->> 'action' = 'allow' as allows, leaf ? 'permits' as permits, leaf ->> 'type' as type,
      leaf ->> 'key' as key, gateledger_private.looks_like(leaf) as looks_like,
      format('%s, rule %s', gateledger_private.place_of_tool(tool.name), r.n) as place
    from unnest(tool.rules) with ordinality r (rule, n), gateledger_private.leaves_of(r.rule) leaf
  ), limits as (
    select key, min(place) as place,
      bool_or(type = 'upper_limit' and not permits or type in ('lower_limit', 'between') and permits) as has_ceiling,
      bool_or(type = 'lower_limit' and not permits or type in ('upper_limit', 'between') and permits
        or type = 'budget') as has_floor
    from leaves where type in ('upper_limit', 'lower_limit', 'between', 'budget') group by key
  ), warnings (place, warning) as (
    select place, case
      when key ~ '[[][0-9*]*[]]' then format('%s is read as one name, brackets and all. For every member write %s.',
        key, regexp_replace(key, '[[][0-9*]*[]]', '.*', 'g'))
      else format('%s reads one member of a list, and the others go unchecked. For every member write %s, '
        'or use type = "command" for an argument list.', key, regexp_replace(key, '[.][0-9]+(?=[.]|$)', '.*', 'g'))
    end
    from leaves where key ~ '[[][0-9*]*[]]|[.][0-9]+([.]|$)'

    union
    select place, format('%s has a limit and no floor, so -9000 passes it. Allow with type = "between" and min = 0. '
      'A limit is for one call: to bound the sum of many, add a budget.', key)
    from limits
    where has_ceiling and not has_floor and (tool.default_action = 'allow' or exists (select from leaves where allows))

    union
    select gateledger_private.place_of_tool(tool.name),
      'a list of commands to stop, over default = "allow", lets through every other way to do the same. '
      'Leave the default at review, and allow what is safe with type = "command".'
    from leaves where tool.default_action = 'allow' and not permits and 'command' in (type, looks_like)
  )
  select format('At %s: %s', place, warning) from warnings order by 1;
end
$$;

comment on function gateledger_private.policy_warnings is
  'What in one table is often a mistake, but may be meant, each with its safer form.';

create or replace function gateledger_private.reviewer_shortages(tables gateledger_private.policy_tools[])
returns setof text
language sql stable
begin atomic
  select format('The policy needs %s from %s, and %s can answer. Until you add people, those calls cannot be approved.',
    case needed.approvals when 1 then '1 approval' else needed.approvals || ' approvals' end,
    coalesce('the group ' || gateledger_private.quoted(needed.reviewers), 'anyone'),
    coalesce('only ' || nullif(count(e.name), 0), 'nobody'))
  from (
    select r.reviewers, max(r.approvals)
    from unnest(tables) t, lateral (
      select t.requirement union all select rule #> '{finding,requirement}' from unnest(t.rules) rule
    ) given (requirement), jsonb_to_record(nullif(given.requirement, 'null')) r (reviewers text, approvals integer)
    where r.approvals is not null group by r.reviewers
  ) needed (reviewers, approvals)
  left join gateledger_private.eligible_reviewers e on e.group_name is not distinct from needed.reviewers
  group by needed.reviewers, needed.approvals having count(e.name) < needed.approvals order by needed.reviewers;
end;

comment on function gateledger_private.reviewer_shortages is
  'The groups that have too few people for the approvals that a policy asks of them.';
