create or replace function gateledger_app.rest_headers(
  accept text, prefer text, profile text, out single boolean, out counted boolean
)
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_type text;
  v_preference text;
begin
  -- The type that PostgREST would serve: by quality, then the more specific, then the first written.
  select a.type into v_type
  from string_to_table(lower(replace(accept, ' ', '')), ',') with ordinality item (written, n),
    split_part(item.written, ';q=', 1) a (type)
  where a.type ~ '^([*]/[*]|text/csv|application/(json|geo[+]json|vnd[.]pgrst[.](object|array)([+]json)?))(;|$)'
  order by coalesce(substring(item.written from ';q=([0-9]{1,9}(?:[.][0-9]{1,9})?)')::numeric, 1) desc,
    regexp_count(a.type, ';') - regexp_count(a.type, '[*]') desc, item.n
  limit 1;

  if accept <> '' and (v_type is null or v_type ~ '^text/csv|^application/geo|;nulls=') then
    raise sqlstate 'PG107' using
      message = format('Accept asks for %s, which is not offered.',
        gateledger_private.quoted(coalesce(v_type, accept))),
      hint = 'Accept application/json, or application/vnd.pgrst.object+json for a single object.';
  end if;
  single := coalesce(starts_with(v_type, 'application/vnd.pgrst.object'), false);

  -- Clients name the schema "public" unless they are told another.
  if profile not in ('gateledger', 'public') then
    raise sqlstate 'PG106' using
      message = format('The schema %s is not served.', gateledger_private.quoted(profile)),
      hint = 'Leave the schema out, or give gateledger.';
  end if;

  counted := false;
  foreach v_preference in array string_to_array(coalesce(prefer, ''), ',') loop
    if btrim(v_preference) not in ('', 'count=exact', 'handling=strict') then
      raise sqlstate 'PG122' using
        message = format('The preference %s is not supported.', gateledger_private.quoted(btrim(v_preference))),
        hint = 'Prefer takes count=exact.';
    end if;
    counted := counted or btrim(v_preference) = 'count=exact';
  end loop;
end
$$;

comment on function gateledger_app.rest_headers is
  'Whether a request wants a single object, and a count. It refuses whatever else its headers ask for.';
