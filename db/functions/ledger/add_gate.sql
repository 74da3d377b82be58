create or replace function gateledger.add_gate(name text, artifact_key text)
returns text
language plpgsql volatile security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_name text := gateledger.normalize_surface(gateledger_private.checked_text('name', name, 63, required => true));
  v_key text := gateledger_private.checked_text('artifact_key', artifact_key, 200, required => true);
begin
  if v_name collate "C" !~ '^[a-z][a-z0-9_]*$' then
    perform gateledger_private.fail('invalid_argument',
      format('%s cannot name a gate.', gateledger_private.quoted(name)),
      'Start with a letter, and use ASCII letters, digits and underscores.');
  end if;

  insert into gateledger_private.gates (name, artifact_key)
  select v_name, v_key
  where not exists (select from gateledger_private.gates g where v_name = any (g.aliases))
  on conflict do nothing;

  if not found then
    perform gateledger_private.fail('already_exists', format('%s already names a gate.', v_name),
      'Choose another name.');
  end if;
  return v_name;
end
$$;

comment on function gateledger.add_gate is
  'Registers another gate, and returns its stored name.

  name: The gate''s name, normalised as a surface is.
  artifact_key: The key of its entries that holds the URL of what was rated.
  returns: The gate''s stored name.';
