-- Gates and surfaces, and who may read or write each.

create or replace function gateledger.normalize_surface(surface text)
returns text
-- A definer is never inlined, and a SQL body would then be planned again in every transaction.
language plpgsql immutable strict parallel safe security definer
set search_path = pg_catalog, pg_temp
set standard_conforming_strings = on
as $$
declare
  v_spelling text := regexp_replace(lower(gateledger_private.trimmed(surface) collate "und-x-icu"), '-|\s+', '_', 'g');
begin
  -- macOS writes an accent apart from its letter. Joining them is slow on text too long to be a surface.
  return case when length(v_spelling) <= 1000 then normalize(v_spelling, nfc) else v_spelling end;
end
$$;

comment on function gateledger.normalize_surface is
  'The stored spelling of a surface, so that "Shop-Staging" and "shop_staging" share one history.

  surface: A surface as someone typed it.
  returns: The spelling, or null for a blank one.';

create or replace function gateledger_private.resolve_gate(gate text)
returns gateledger_private.gates
language plpgsql stable
as $$
declare
  v_name text := gateledger.normalize_surface(gate);
  v_gate gateledger_private.gates;
  v_known text[];
begin
  select * into v_gate from gateledger_private.gates g where g.name = v_name or v_name = any (g.aliases);

  if not found then
    v_known := array(select g.name from gateledger_private.gates g order by g.name);
    perform gateledger_private.fail('unknown_gate',
      format('The gate %s is not registered.', gateledger_private.quoted(gate)),
      format('%s The gates are %s.', gateledger_private.did_you_mean(coalesce(v_name, ''), v_known),
        array_to_string(v_known, ', ')));
  end if;
  return v_gate;
end
$$;

comment on function gateledger_private.resolve_gate is 'The gate that a name or alias means.';

create or replace function gateledger_private.readable_gate(gate text)
returns gateledger_private.gates
language plpgsql stable
as $$
declare
  v_gate gateledger_private.gates := gateledger_private.resolve_gate(gate);
begin
  if not v_gate.reserved then
    return v_gate;
  elsif not exists (select from gateledger.gates g where g.name = v_gate.name and g.readable) then
    perform gateledger_private.fail('forbidden',
      format('The gate %s holds people''s reviews of agents'' calls, and needs the audit scope.', v_gate.name),
      'Use a key made with --scope audit or the role gateledger_auditor, or sign in.');
  end if;
  return v_gate;
end
$$;

comment on function gateledger_private.readable_gate is
  'The gate that a name means, if the caller may read its decisions.';

create or replace function gateledger_private.writable_gate(gate text)
returns gateledger_private.gates
language plpgsql stable
as $$
declare
  v_gate gateledger_private.gates := gateledger_private.resolve_gate(gate);
begin
  if v_gate.reserved then
    perform gateledger_private.fail('reserved_gate',
      format('The gate %s holds people''s reviews, and nothing else can record under it.', v_gate.name),
      'Record under another gate.');
  end if;
  return v_gate;
end
$$;

comment on function gateledger_private.writable_gate is
  'The gate that a name means, if agents and imports may write under it.';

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
