create or replace function gateledger_private.rest_list(parse gateledger_private.rest_parse)
returns gateledger_private.rest_parse
language plpgsql stable
as $$
declare
  v_parse gateledger_private.rest_parse := parse;
  v_items text[] := array[]::text[];
begin
  if not starts_with(ltrim(parse.unread), '(') then
    perform gateledger_private.rest_expected('a list like (1,2)', parse.unread);
  end if;
  v_parse.unread := ltrim(substr(ltrim(parse.unread), 2));

  if not starts_with(v_parse.unread, ')') then
    loop
      v_parse := gateledger_private.rest_word(v_parse, '^[^,)]*');
      v_items := v_items || v_parse.name;
      exit when not starts_with(v_parse.unread, ',');
      v_parse.unread := substr(v_parse.unread, 2);
      if cardinality(v_items) = 1000 then
        perform gateledger_private.rest_expected('a list of at most 1000 values', parse.unread);
      end if;
    end loop;
  end if;

  if not starts_with(v_parse.unread, ')') then
    perform gateledger_private.rest_expected('"," or ")"', v_parse.unread);
  end if;
  v_parse.unread := substr(v_parse.unread, 2);
  -- PostgREST reads ("") as it does ().
  if v_items = array[''] then
    v_items := array[]::text[];
  end if;
  return gateledger_private.rest_bind(v_parse, v_items::text, parse.type || '[]');
end
$$;

comment on function gateledger_private.rest_list is
  'Reads a list like (a,"b,c") as an array of the last field''s type.';
