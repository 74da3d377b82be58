create or replace function gateledger_private.mentions_key(payload jsonb, keys text[])
returns boolean
language plpgsql immutable parallel safe
as $$
declare
  v_text text;
  v_key text;
begin
  foreach v_key in array keys loop
    v_text := coalesce(v_text, gateledger_private.fold(payload::text));
    v_key := split_part(gateledger_private.fold(v_key), '.', 1);
    if v_key = '*' or strpos(v_text, to_jsonb(v_key)::text) > 0 then
      return true;
    end if;
  end loop;
  return false;
end
$$;

comment on function gateledger_private.mentions_key is
  'False when a payload surely has none of these keys, which is quicker to tell than where they are.';
