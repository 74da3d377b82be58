create or replace function gateledger_private.names_overlap(one text, other text)
returns boolean
language sql immutable
return case
  when one = '' or other = '' then true
  -- Two patterns share a name unless their beginnings or their ends differ.
  when one like '%*%' and other like '%*%' then
    (starts_with(one, split_part(other, '*', 1)) or starts_with(other, split_part(one, '*', 1)))
    and (starts_with(reverse(one), split_part(reverse(other), '*', 1))
      or starts_with(reverse(other), split_part(reverse(one), '*', 1)))
  else one like gateledger_private.star_like(other) or other like gateledger_private.star_like(one)
end;

comment on function gateledger_private.names_overlap is 'Whether some tool matches both tables. The top matches all.';

create or replace function gateledger_private.check_budgets_are_stored(tables gateledger_private.policy_tools[])
returns void
language plpgsql stable
as $$
declare
  v_read record;
  v_other gateledger_private.policy_tools;
begin
  for v_read in
    select t.name, t.settings, steps::text[]
    from unnest(tables) t, jsonb_array_elements(t.budgets) budget,
      jsonb_array_elements_text(budget -> 'per' || jsonb_path_query_array(budget, '$.key')) steps
  loop
    foreach v_other in array tables loop
      continue when not gateledger_private.names_overlap(v_read.name, v_other.name);

      if v_other.settings -> 'keep_payload' = 'false'
        and not (v_read.settings @> '{"keep_payload": true}' and gateledger_private.is_wider(v_other.name, v_read.name))
        or exists (
          -- One of the two keys leads to the other. A null step is any member of a list.
          select from jsonb_array_elements_text(v_other.settings -> 'redact') key
          where not exists (
            select from unnest(string_to_array(key, '.', '*'), v_read.steps) s (redacted, read)
            where gateledger_private.fold(redacted) <> gateledger_private.fold(read)
          )
        )
      then
        perform gateledger_private.policy_fault(gateledger_private.place_of_tool(v_read.name),
          format('a budget reads %s, which %s would not store', array_to_string(v_read.steps, '.', '*'),
            gateledger_private.place_of_tool(v_other.name)),
          'Budgets are counted from the record. Take the key out of redact, or set keep_payload = true.');
      end if;
    end loop;
  end loop;
end
$$;

comment on function gateledger_private.check_budgets_are_stored is
  'Refuses a policy whose redact or keep_payload hides a key that one of its budgets reads.';
