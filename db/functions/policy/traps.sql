-- What a policy's author is unlikely to have meant.

create or replace function gateledger_private.looks_like(type text, key text, pattern text)
returns text
language sql immutable
begin atomic
  select case
    when type not in ('regex', 'contains') or words ~ '\y(subject|body|title|message|content|type|id)$'
      then null
    when words ~ '\y(command|cmd|argv|shell|script)(s|line)?\y' then 'command'
    when words ~ '\y(url|uri|link|href|e?mail)s?\y' or pattern ~ '://|https\?|@[\w-]+\W{1,3}\w' then 'domain'
    when words ~ '\y((file)?path|file(name)?|folder|(work)?dir|directory|cwd)s?\y' or pattern ~ '^\^?\\?/'
      then 'path'
    when pattern ~ '^\^?\(?(git|ls|cat|rm|npm|make|curl|sudo|docker|kubectl)\y' then 'command'
  end
  -- So that filePath and file_path are both two words.
  from lower(replace(regexp_replace(key, '([a-z])([A-Z])', '\1 \2', 'g'), '_', ' ')) words;
end;

comment on function gateledger_private.looks_like is
  'The type of condition that is made for what a regex or a contains seems to read, or null.';

create or replace function gateledger_private.policy_traps(tables gateledger_private.policy_tools[])
returns table (place text, problem text, safe_form text)
language sql stable
begin atomic
  with conditions as (
    select t.name, r.ordinality as n, r.action = 'allow' as allows, (t.default_finding).action = 'allow' as by_default,
      r.is_shared, format('%s, rule %s', gateledger_private.place_of_tool(t.name), r.ordinality) as place, c.*
    from unnest(tables) t, unnest(t.rules) with ordinality r, unnest(r.conditions) c
  ), leaves as (
    select * from conditions where members is null
  ), narrowed as (
    -- For each condition of an allow rule, the conditions on its key that must hold as well.
    select l.place, l.address, other.type as by_type
    from leaves l
    join conditions joiner on joiner.place = l.place and joiner.type = 'all'
      and joiner.address = l.address[:cardinality(joiner.address)]
    join leaves other on other.place = l.place and other.address[:cardinality(other.address) - 1] = joiner.address
    where l.allows and l.type in ('regex', 'contains', 'upper_limit') and other.key = l.key and other.permits
  )
  select gateledger_private.place_of_tool(name),
    format('rules %s allow on different keys. They are alternatives: any one of them allows the call',
      string_agg(n::text, ', ' order by n)),
    'To need them together, write one rule with all = [{ ... }, { ... }]. For alternatives, write one with any.'
  from (
    -- Rules on what steps read and write, or are like, are meant to be alternatives.
    select name, n, array_agg(distinct coalesce(key, type)) as keys from leaves
    where allows and not is_shared group by name, n having not bool_or(type = 'like')
  ) rules
  group by name having count(distinct keys) > 1

  union
  select l.place,
    format('text matching on %s also lets through the likes of %s', l.key, case better
      when 'command' then '"git log && anything"'
      when 'path' then '"/srv/app/../other"'
      else '"https://example.com@other.test/"'
    end),
    format('Use type = "%s". To narrow that further, join the two with all.', better)
  from leaves l, gateledger_private.looks_like(l.type, l.key, l.pattern) better
  where better is not null and l.permits and case
    when l.allows then (l.place, l.address) not in (
      select n.place, n.address from narrowed n where n.by_type in ('command', 'path', 'domain', 'one_of'))
    -- A rule that stops all but what matches.
    else l.by_default and (l.name, l.key) not in (
      select o.name, o.key from leaves o
      where o.type in ('command', 'path', 'domain') and o.permits and not o.allows)
  end

  union
  select place, 'this allows every step but some, whatever program it runs',
    'Allow the paths that you mean, and stop the others with a review rule.'
  from leaves l where allows and type in ('reads', 'writes', 'touches') and is_negated
    and not exists (select from leaves o where o.place = l.place and o.permits and o.type <> 'caller')
  union
  select l.place, format('this allows every %s above the limit', l.key),
    'To allow up to it, use type = "between". To allow from it upwards, write not = { type = "lower_limit", ... }.'
  from leaves l
  where l.allows and l.type = 'upper_limit' and l.permits and (l.place, l.address) not in (
    select n.place, n.address from narrowed n where n.by_type in ('lower_limit', 'between'))

  union
  select l.place, format('%s is read as one name, brackets and all, so this rule never matches a list', l.key),
    format('For every member write %s.', regexp_replace(l.key, '[[][0-9*]*[]]', '.*', 'g'))
  from leaves l where not l.allows and l.is_optional and l.key ~ '[[][0-9*]*[]]'
  order by 1, 2;
end;

comment on function gateledger_private.policy_traps is
  'The rules that allow what their author is unlikely to mean. A new policy is refused for them. They are no fault of
  compiling, so that a stored policy stays in force.';

create or replace function gateledger_private.policy_warnings(tool gateledger_private.policy_tools)
returns setof text
language plpgsql stable
as $$
begin
  return query
  with leaves as (
    select r.action = 'allow' as allows, c.permits, c.type, c.key,
      gateledger_private.looks_like(c.type, c.key, c.pattern) as looks_like,
      format('%s, rule %s', gateledger_private.place_of_tool(tool.name), r.ordinality) as place
    from unnest(tool.rules) with ordinality r, unnest(r.conditions) c where c.members is null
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
    where has_ceiling and not has_floor
      and ((tool.default_finding).action = 'allow' or exists (select from leaves where allows))

    union
    select gateledger_private.place_of_tool(tool.name),
      'a list of commands to stop, over default = "allow", lets through every other way to do the same. '
      'Leave the default at review, and allow what is safe with type = "command".'
    from leaves
    where (tool.default_finding).action = 'allow' and not permits and 'command' in (type, looks_like)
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
      select t.requirement union all select (r.finding).requirement from unnest(t.rules) r
    ) given (requirement), jsonb_to_record(given.requirement) r (reviewers text, approvals integer)
    where r.approvals is not null group by r.reviewers
  ) needed (reviewers, approvals)
  left join gateledger_private.eligible_reviewers e on e.group_name is not distinct from needed.reviewers
  group by needed.reviewers, needed.approvals having count(e.name) < needed.approvals order by needed.reviewers;
end;

comment on function gateledger_private.reviewer_shortages is
  'The groups that have too few people for the approvals that a policy asks of them.';
