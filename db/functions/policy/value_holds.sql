create or replace function gateledger_private.value_holds(
  condition jsonb, value jsonb, call gateledger_private.policy_call
)
returns boolean
language plpgsql stable
as $$
begin
  if call.marker is not null then
    -- A second value's marker has a number before its bracket.
    if condition ? 'key' and strpos(value::text, rtrim(call.marker, ']')) > 0 then
      return null;
    end if;
  end if;

  case condition ->> 'type'
    when 'upper_limit', 'budget' then return gateledger_private.upper_limit_holds(condition, value);
    when 'command' then return gateledger_private.command_holds(condition, value);
    when 'lower_limit' then return gateledger_private.lower_limit_holds(condition, value);
    when 'between' then return gateledger_private.between_holds(condition, value);
    when 'regex' then return gateledger_private.regex_holds(condition, value);
    when 'one_of' then return gateledger_private.one_of_holds(condition, value);
    when 'contains' then return gateledger_private.contains_holds(condition, value);
    when 'path' then return gateledger_private.path_holds(condition, value, call);
    when 'domain' then return gateledger_private.domain_holds(condition, value);
    when 'caller' then return gateledger_private.caller_holds(condition, call);
    when 'hours' then return gateledger_private.hours_holds(condition, call);
  end case;
end
$$;

comment on function gateledger_private.value_holds is
  'Whether one value passes a condition of any type, or null for doubt. Each type has its file in conditions/.';
