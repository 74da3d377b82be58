create or replace function gateledger_private.affordable_ids(ids bigint[])
returns bigint[]
language plpgsql stable
as $$
declare
  v_entry text;
  v_characters bigint := 0;
  v_values bigint := 0;
begin
  for n in 1 .. cardinality(ids) loop
    -- No tool result is longer.
    if v_characters > 4000000 then
      return ids[:n - 1];
    end if;
    select d.payload::text into v_entry from gateledger_private.gate_decisions d where d.id = ids[n];
    v_characters := v_characters + length(v_entry);
    -- Putting an entry into an answer takes hundreds of bytes for each of its values, however short they are.
    v_values := v_values + length(v_entry) - length(replace(replace(replace(v_entry, ',', ''), '{', ''), '[', ''));
    if n > 1 and v_values > 200000 then
      return ids[:n - 1];
    end if;
  end loop;
  return ids;
end
$$;

comment on function gateledger_private.affordable_ids is
  'The first decisions of a page, as many as one answer can hold with their entries, and at least one.';
