create or replace function gateledger.normalize_surface(surface text)
returns text
language sql immutable strict parallel safe security definer
set search_path = pg_catalog, pg_temp
return regexp_replace(lower(gateledger_private.trimmed(surface) collate "und-x-icu"), '-|\s+', '_', 'g');

comment on function gateledger.normalize_surface is
  'The stored spelling of a surface, so that "Shop-Staging" and "shop_staging" share one history.

  surface: A surface as someone typed it.';
