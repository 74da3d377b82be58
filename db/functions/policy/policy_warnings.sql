create or replace function gateledger_private.looks_like(leaf jsonb)
returns text
language sql immutable
return case
  when leaf ->> 'type' not in ('regex', 'contains') then null
  when leaf ->> 'key' ~* '(command|cmd|argv|shell|script\y)' and leaf ->> 'key' !~* 'transcript' then 'command'
  when leaf ->> 'key' ~* '(url|\yuri|link|href|host\y|domain|e-?mail)' or leaf ->> 'value' ~ '://|https\?|@'
    then 'domain'
  when leaf ->> 'key' ~* '(path|\yfile|folder|\ydir)' or leaf ->> 'value' ~ '^\^?\\?/' then 'path'
  when leaf ->> 'value' ~ '^\^?\(?(git|ls|cat|rm|npm|make|curl|sudo|docker|kubectl)\y' then 'command'
end;

comment on function gateledger_private.looks_like is
  'The type of condition that is made for what a regex or a contains seems to read, or null.';

create or replace function gateledger_private.policy_warnings(tool gateledger_private.policy_tools)
returns setof text
language plpgsql stable
set plan_cache_mode = force_generic_plan
as $$
begin
  return query
  with leaves as (
    select r.n, r.rule ->> 'action' = 'allow' as allows, leaf ? 'permits' as permits, leaf ->> 'type' as type,
      leaf ->> 'key' as key, gateledger_private.looks_like(leaf) as looks_like,
      format('%s, rule %s', gateledger_private.place_of_tool(tool.name), r.n) as place
    from unnest(tool.rules) with ordinality r (rule, n), gateledger_private.leaves_of(r.rule) leaf
  ), allow_rules as (
    select n, array_agg(distinct coalesce(key, type)) as keys from leaves where allows group by n
  ), limits as (
    select key, min(place) as place,
      bool_or(type = 'upper_limit' and not permits or type in ('lower_limit', 'between') and permits) as has_ceiling,
      bool_or(type = 'lower_limit' and not permits or type in ('upper_limit', 'between') and permits
        or type = 'budget') as has_floor,
      bool_or(type = 'upper_limit' and permits) as allows_above
    from leaves where type in ('upper_limit', 'lower_limit', 'between', 'budget') group by key
  ), warnings (place, warning) as (
    select gateledger_private.place_of_tool(tool.name), format(
      'rules %s allow on different keys. They are alternatives: any one of them allows the call. '
      'To need them together, write one rule with all = [{ ... }, { ... }].', string_agg(n::text, ', ' order by n))
    from allow_rules having count(distinct keys) > 1

    union
    select place, format('text matching on %s also lets through the likes of %s. Use type = "%s".', key,
      case looks_like
        when 'command' then '"git log && anything"'
        when 'path' then '"/srv/app/../other"'
        else '"https://example.com@other.test/"'
      end, looks_like)
    from leaves where permits and looks_like is not null

    union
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
    where has_ceiling and not has_floor and (tool.default_action = 'allow' or exists (select from allow_rules))

    union
    select place, format('this allows every %s above the limit. To allow up to it, use type = "between".', key)
    from limits where allows_above and not has_ceiling

    union
    select gateledger_private.place_of_tool(tool.name),
      'a list of commands to stop, over default = "allow", lets through every other way to do the same. '
      'Leave the default at review, and allow what is safe with type = "command".'
    from leaves where tool.default_action = 'allow' and not permits and 'command' in (type, looks_like)
  )
  select format('At %s: %s', place, warning) from warnings order by 1;
end
$$;

comment on function gateledger_private.policy_warnings is 'The known traps in one table, each with its safer form.';
