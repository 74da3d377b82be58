create or replace function gateledger_private.near_artifact(url text)
returns text
language plpgsql stable strict
set standard_conforming_strings = on
-- The plan is kept, and must still suit when the ledger has grown from nothing.
set enable_seqscan = off
set jit = off
as $$
declare
  v_path text := rtrim(regexp_replace(url collate "C", '^https?://|[?#].*', '', 'gi'), '/');
  -- The parent too, since an address copied from a browser often ends in a tab, such as /files.
  v_parent text := substring(v_path collate "C" from '^(.*[0-9])/[a-z]+$');
  v_spellings text[] := array[url];
begin
  foreach v_path in array array_remove(array[
    v_path, nullif(gateledger_private.fold(v_path), v_path),
    v_parent, nullif(gateledger_private.fold(v_parent), v_parent)
  ], null) loop
    v_spellings := v_spellings
      || array['https://' || v_path, 'https://' || v_path || '/', 'http://' || v_path, 'http://' || v_path || '/'];
  end loop;

  return (
    select rated.artifact_url
    from unnest(v_spellings) with ordinality s (spelling, n),
      lateral (select d.artifact_url from gateledger_private.decisions_on(spelling) d limit 1) rated
    order by n
    limit 1
  );
end
$$;

comment on function gateledger_private.near_artifact is
  'The rated artifact that an address most likely stands for, if any: itself, or else another spelling of it.';
