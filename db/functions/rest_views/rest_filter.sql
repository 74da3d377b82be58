create or replace function gateledger_private.rest_filter(parse gateledger_private.rest_parse, name text, value text)
returns gateledger_private.rest_parse
language plpgsql stable
as $$
declare
  v_parse gateledger_private.rest_parse := parse;
begin
  if name in ('or', 'and', 'not.or', 'not.and') then
    if not starts_with(ltrim(value), '(') then
      perform gateledger_private.rest_expected(format('conditions in brackets after %s', name), value);
    end if;
    v_parse.unread := name || value;
    return gateledger_private.rest_logic(v_parse, depth => 1);
  end if;

  v_parse.unread := name;
  v_parse := gateledger_private.rest_field(v_parse);
  if v_parse.unread <> '' then
    perform gateledger_private.rest_expected('a column', name);
  end if;
  v_parse.unread := value;
  return gateledger_private.rest_comparison(v_parse, in_logic => false);
end
$$;

comment on function gateledger_private.rest_filter is 'Reads a parameter like id=gt.5 or or=(id.eq.5,id.eq.7).';
