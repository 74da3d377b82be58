create or replace function gateledger.normalize_surface(surface text)
returns text
-- A definer is never inlined, and a SQL body would then be planned again in every transaction.
language plpgsql immutable strict parallel safe security definer
set search_path = pg_catalog, pg_temp
as $$
begin
  return regexp_replace(lower(gateledger_private.trimmed(surface) collate "und-x-icu"), '-|\s+', '_', 'g');
end
$$;

comment on function gateledger.normalize_surface is
  'The stored spelling of a surface, so that "Shop-Staging" and "shop_staging" share one history.

  surface: A surface as someone typed it.';
