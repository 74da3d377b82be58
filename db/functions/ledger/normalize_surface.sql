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
