create or replace function gateledger_private.plain_host(host text)
returns text
language sql immutable strict
return case
  -- A name. One whose last label is a number would be read as an address, as 0x7f.1 is.
  when host collate "C" ~ '^([\w-]+\.)*[A-Za-z][\w-]*\.?$'
    or host collate "C" ~ '^((0|[1-9]\d{0,2})\.){3}(0|[1-9]\d{0,2})$'
  then lower(rtrim(host, '.') collate "C")
end;

comment on function gateledger_private.plain_host is
  'An ASCII host name or a dotted IPv4 address, in small letters and with no last dot. Null for anything else.';

create or replace function gateledger_private.compile_domain(
  place text, written jsonb, condition gateledger_private.condition
)
returns gateledger_private.condition
language plpgsql stable
as $$
declare
  v_value text;
  v_host text;
  v_likes text[];
begin
  for v_value in select jsonb_array_elements_text(written -> 'values') loop
    v_host := gateledger_private.plain_host(regexp_replace(v_value, '^[*][.]', ''));
    if v_host is null then
      perform gateledger_private.policy_fault(place, format('%s is not a domain', gateledger_private.quoted(v_value)),
        'Write example.com or *.example.com, with no scheme, port or @. Give a name beyond ASCII in its xn-- form.');
    end if;
    v_likes := v_likes || concat(case when v_value like '*%' then '%.' end, gateledger_private.like_literal(v_host));
  end loop;
  condition.likes := v_likes;
  return condition;
end
$$;

comment on function gateledger_private.compile_domain is 'Checks the domains, and gives them as LIKE patterns.';

create or replace function gateledger_private.domain_holds(condition gateledger_private.condition, value jsonb)
returns boolean
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_text text collate "C" := value #>> '{}';
begin
  if jsonb_typeof(value) <> 'string' or length(v_text) > 8192 or v_text ~ '[\s\\[:cntrl:]]' then
    return null;
  -- A mailer would send http://example.com/,a@other.test to other.test. A path such as /@scope/name is no address.
  elsif v_text ~ '://.*@[\w.-]*([^\w./-]|$)' then
    return null;
  end if;

  -- Only these two plain forms: parsers differ over a user name, a display name, an escape or another scheme.
  return gateledger_private.plain_host(coalesce(
    substring(v_text from '(?i)^(?:https?|wss?|ftp)://([\w.-]+)(?::\d{1,5})?(?:[/?#]|$)'),
    substring(v_text from '^[\w.+=''-]+@([\w.-]+)$')
  )) like any (condition.likes);
end
$$;

comment on function gateledger_private.domain_holds is
  'Whether the host of a URL, or the domain of one e-mail address, is one of the domains.';
