create or replace function gateledger_private.looks_like(leaf jsonb)
returns text
language sql immutable
begin atomic
  select case
    when leaf ->> 'type' not in ('regex', 'contains') or words ~ '\y(subject|body|title|message|content|type|id)$'
      then null
    when words ~ '\y(command|cmd|argv|shell|script)(s|line)?\y' then 'command'
    when words ~ '\y(url|uri|link|href|e?mail)s?\y' or leaf ->> 'value' ~ '://|https\?|@[\w-]+\W{1,3}\w' then 'domain'
    when words ~ '\y((file)?path|file(name)?|folder|(work)?dir|directory|cwd)s?\y' or leaf ->> 'value' ~ '^\^?\\?/'
      then 'path'
    when leaf ->> 'value' ~ '^\^?\(?(git|ls|cat|rm|npm|make|curl|sudo|docker|kubectl)\y' then 'command'
  end
  -- So that filePath and file_path are both two words.
  from lower(replace(regexp_replace(leaf ->> 'key', '([a-z])([A-Z])', '\1 \2', 'g'), '_', ' ')) words;
end;

comment on function gateledger_private.looks_like is
  'The type of condition that is made for what a regex or a contains seems to read, or null.';

create or replace function gateledger_private.policy_traps(tables gateledger_private.policy_tools[])
returns table (place text, problem text, safe_form text)
language sql stable
begin atomic
  with leaves as (
    select t.name, r.n, r.rule, r.rule ->> 'action' = 'allow' as allows, leaf, leaf ->> 'type' as type,
      leaf ->> 'key' as key, format('%s, rule %s', gateledger_private.place_of_tool(t.name), r.n) as place,
      t.default_action = 'allow' as allows_by_default
    from unnest(tables) t, unnest(t.rules) with ordinality r (rule, n), gateledger_private.leaves_of(r.rule) leaf
  ), narrowed as (
    -- For each condition of an allow rule, the conditions on its key that must hold as well.
    select l.place, l.leaf, other ->> 'type' as by_type
    from leaves l, jsonb_path_query(l.rule, 'strict $.** ? (@.every == true && exists (@.members)).members') members,
      jsonb_array_elements(members) other
    where l.allows and l.type in ('regex', 'contains', 'upper_limit') and other ->> 'key' = l.key and other ? 'permits'
      and l.leaf in (select gateledger_private.leaves_of(members))
  )
  select gateledger_private.place_of_tool(name),
    format('rules %s allow on different keys. They are alternatives: any one of them allows the call',
      string_agg(n::text, ', ' order by n)),
    'To need them together, write one rule with all = [{ ... }, { ... }]. For alternatives, write one with any.'
  from (select name, n, array_agg(distinct coalesce(key, type)) as keys from leaves where allows group by name, n) rules
  group by name having count(distinct keys) > 1

  union
  select l.place,
    format('text matching on %s also lets through the likes of %s', l.key, case better
      when 'command' then '"git log && anything"'
      when 'path' then '"/srv/app/../other"'
      else '"https://example.com@other.test/"'
    end),
    format('Use type = "%s". To narrow that further, join the two with all.', better)
  from leaves l, gateledger_private.looks_like(l.leaf) better
  where better is not null and l.leaf ? 'permits' and case
    when l.allows then (l.place, l.leaf) not in (
      select n.place, n.leaf from narrowed n where n.by_type in ('command', 'path', 'domain', 'one_of'))
    -- A rule that stops all but what matches.
    else l.allows_by_default and (l.name, l.key) not in (
      select o.name, o.key from leaves o
      where o.type in ('command', 'path', 'domain') and o.leaf ? 'permits' and not o.allows)
  end

  union
  select l.place, format('this allows every %s above the limit', l.key),
    'To allow up to it, use type = "between". To allow from it upwards, write not = { type = "lower_limit", ... }.'
  from leaves l
  where l.allows and l.type = 'upper_limit' and l.leaf ? 'permits' and (l.place, l.leaf) not in (
    select n.place, n.leaf from narrowed n where n.by_type in ('lower_limit', 'between'))

  union
  select l.place, format('%s is read as one name, brackets and all, so this rule never matches a list', l.key),
    format('For every member write %s.', regexp_replace(l.key, '[[][0-9*]*[]]', '.*', 'g'))
  from leaves l where not l.allows and l.leaf -> 'optional' = 'true' and l.key ~ '[[][0-9*]*[]]'
  order by 1, 2;
end;

comment on function gateledger_private.policy_traps is
  'The rules that allow what their author is unlikely to mean. A new policy is refused for them. They are no fault of
  compiling, so that a stored policy stays in force.';
