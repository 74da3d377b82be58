create or replace function gateledger_private.condition_text(condition jsonb, nested boolean default false)
returns text
language plpgsql stable
as $$
begin
  if condition ? 'not' then
    return format('not (%s)', gateledger_private.condition_text(condition -> 'not'));
  elsif not condition ? 'type' then
    return (
      select format(case when nested then '(%s)' else '%s' end, string_agg(
        gateledger_private.condition_text(member, true), case when condition ? 'all' then ' and ' else ' or ' end
        order by n))
      from jsonb_array_elements(coalesce(condition -> 'all', condition -> 'any')) with ordinality m (member, n)
    );
  end if;

  return concat(condition ->> 'key', gateledger_private.clip(case condition ->> 'type'
    when 'upper_limit' then ' is above ' || (condition ->> 'value')
    when 'lower_limit' then ' is below ' || (condition ->> 'value')
    when 'between' then format(' is between %s and %s', condition -> 'min', condition -> 'max')
    when 'contains' then ' contains ' || (condition -> 'value')::text
    when 'regex' then ' matches ' || (condition -> 'value')::text
    when 'one_of' then ' is one of ' || (condition ->> 'values')
    when 'path' then ' is a path in ' || (condition ->> 'values')
    when 'command' then ' matches ' || (condition ->> 'values')
    when 'domain' then ' is at one of ' || (condition ->> 'values')
    when 'caller' then 'the caller is one of ' || (condition ->> 'values')
    when 'hours' then concat('the time is', ' from ' || (condition ->> 'from'), ' before ' || (condition ->> 'to'),
      ' on ' || (condition ->> 'days'), ' in ', coalesce(condition ->> 'zone', 'UTC'))
    when 'budget' then concat(case when condition ? 'key' then ' adds' else 'the calls add' end, ' up to more than ',
      condition -> 'value', ' within ', condition -> 'within', ' seconds',
      ' for each ' || (select string_agg(key, ' and ') from jsonb_array_elements_text(condition -> 'per') key),
      case when condition -> 'per_caller' = 'true' then ' for this caller' end)
  end, 200));
end
$$;

comment on function gateledger_private.condition_text is 'A condition, as its author wrote it, in words.';
