create or replace function gateledger_app.rest_headers(
  accept text, prefer text, profile text, out single boolean, out counted boolean
)
language plpgsql stable security definer
set search_path = pg_catalog, pg_temp
as $$
declare
  v_json constant text := '[*]/[*]|application/([*]|json|vnd[.]pgrst[.](object|array)([+]json)?)';
  v_preference text;
begin
  if accept <> '' and accept !~* format('(^|,) *(%s) *(; *(q|charset)=[^;,]*)*(,|$)', v_json) then
    raise sqlstate 'PG107' using
      message = format('Accept is %s, which is not offered.', gateledger_private.quoted(accept)),
      hint = 'Accept application/json, or application/vnd.pgrst.object+json for a single object.';
  end if;
  single := coalesce(accept ilike '%vnd.pgrst.object%', false);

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
