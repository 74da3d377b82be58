create or replace function gateledger_private.near_artifact(url text)
returns text
language plpgsql stable
set standard_conforming_strings = on
as $$
declare
  v_path text :=
    rtrim(regexp_replace(coalesce(gateledger_private.first_url(url), url), '^https?://|[?#].*', '', 'gi'), '/');
begin
  -- The parent too, since an address copied from a browser often ends in a tab, such as /files.
  return (
    select d.artifact_url
    from unnest(array[v_path, regexp_replace(v_path, '/[a-z]+$', '')]) with ordinality p (path, n),
      unnest(array['https://' || path, 'https://' || path || '/', 'http://' || path,
        'http://' || path || '/']) spelling,
      lateral (select s.artifact_url from gateledger_private.decisions_on(spelling) s limit 1) d
    order by d.artifact_url = url desc, n, d.artifact_url
    limit 1
  );
end
$$;

comment on function gateledger_private.near_artifact is
  'The rated artifact that an address most likely stands for, if any.';
