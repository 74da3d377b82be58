-- How every list reads its filters, and is cut into pages.

create or replace function gateledger_private.counting_number(name text, value text)
returns integer
language plpgsql stable
as $$
begin
  if value !~ '^0*[1-9][0-9]{0,8}$' then
    perform gateledger_private.fail('invalid_filter', format('%s is %s.', name, gateledger_private.quoted(value)),
      'Give a whole number from 1 to 999999999.');
  end if;
  return value::integer;
end
$$;

comment on function gateledger_private.counting_number is 'A number out of a URL or a form. Null stays null.';

create or replace function gateledger_private.filter_value(field gateledger_private.filter_fields, given jsonb)
returns jsonb
language plpgsql stable
as $$
declare
  v_text text;
  v_value jsonb;
begin
  if jsonb_typeof(given) in ('object', 'array') then
    if field.type not in ('object', 'strings') then
      perform gateledger_private.fail('invalid_filter', format('%s is %s.', field.name,
        case jsonb_typeof(given) when 'array' then 'given twice, or as a list' else 'a JSON object' end
      ), 'Give one value.');
    end if;
    perform gateledger_private.checked_json(field.name, given, 64, 8192);
  end if;

  v_text := given #>> '{}';
  if length(v_text) > field.max_length then
    perform gateledger_private.fail('invalid_filter',
      format('%s has %s characters, and the limit is %s.', field.name, length(v_text), field.max_length),
      'Search for a part of it.');
  end if;
  v_text := gateledger_private.trimmed(v_text);
  if v_text is null then
    return null;
  end if;

  v_value := case field.type
    when 'boolean' then to_jsonb(gateledger_private.parse_boolean(v_text))
    when 'date' then to_jsonb(gateledger_private.parse_date(v_text))
    when 'count' then to_jsonb(gateledger_private.counting_number(field.name, v_text))
    when 'id' then to_jsonb(substring(v_text from '^[0-9]{1,18}$'))
    when 'choice' then to_jsonb(field.choices[array_position(field.choices, gateledger_private.fold(v_text))])
    else to_jsonb(v_text)
  end;
  if v_value is null and field.type = 'date' then
    perform gateledger_private.fail('invalid_filter', gateledger_private.date_problem(field.name, v_text),
      'Write it as YYYY-MM-DD.');
  elsif v_value is null then
    perform gateledger_private.fail('invalid_filter',
      format('%s is %s.', field.name, gateledger_private.quoted(v_text)), case field.type
        when 'boolean' then 'Give true or false.'
        when 'id' then 'Give the number of a row.'
        when 'choice' then format('Give one of %s.', array_to_string(field.choices, ', '))
      end);
  end if;
  return v_value;
end
$$;

comment on function gateledger_private.filter_value is 'One filter''s value, checked and trimmed. Blank gives null.';

create or replace function gateledger_private.checked_filters(list text, given jsonb)
returns jsonb
language plpgsql stable
as $$
declare
  v_filters jsonb;
begin
  if jsonb_typeof(given) <> 'object' then
    perform gateledger_private.fail('invalid_filter', format('filters is a JSON %s.', jsonb_typeof(given)),
      'Give an object, such as {"surface": "shop"}.');
  end if;

  select jsonb_strip_nulls(jsonb_object_agg(f.name, gateledger_private.filter_value(f, given -> f.name)))
  into v_filters
  from gateledger_private.filter_fields f where f.list = checked_filters.list and given ? f.name;

  if (v_filters ->> 'from')::date > (v_filters ->> 'to')::date then
    perform gateledger_private.fail('invalid_filter',
      format('from (%s) is after to (%s).', v_filters -> 'from', v_filters -> 'to'), 'Swap them.');
  end if;
  return coalesce(v_filters, '{}');
end
$$;

comment on function gateledger_private.checked_filters is
  'Those of a list''s filters that were given and are not blank, each as its type in filter_fields.';

create or replace function gateledger_private.filter_names(list text)
returns text[]
-- The view is a constant, so a session works a list's names out once.
language sql immutable
return array(select f.name from gateledger_private.filter_fields f where f.list = filter_names.list);

comment on function gateledger_private.filter_names is 'The filters that a list takes.';

create or replace function gateledger_private.numbered_page(page bigint, per_page bigint)
returns gateledger_private.page
language plpgsql stable
as $$
declare
  v_asked bigint := gateledger_private.checked_integer('per_page', coalesce(per_page, 25), 1, 2147483647);
  v_number bigint := gateledger_private.checked_integer('page', coalesce(page, 1), 1, 2147483647);
  v_size integer := least(v_asked, 100);
begin
  return (v_size, (v_number - 1) * v_size, v_asked > v_size);
end
$$;

comment on function gateledger_private.numbered_page is 'A page, as SQL, REST and URLs ask for it.';

create or replace function gateledger_private.offset_page("limit" bigint, "offset" bigint)
returns gateledger_private.page
language plpgsql stable
as $$
declare
  v_page gateledger_private.page :=
    gateledger_private.numbered_page(1, gateledger_private.checked_integer('limit', "limit", 1, 2147483647));
begin
  v_page.skip := gateledger_private.checked_integer('offset', "offset", 0, 2147483647);
  return v_page;
end
$$;

comment on function gateledger_private.offset_page is 'A page, as tools ask for it.';

create or replace function gateledger_private.pagination(page gateledger_private.page, total bigint)
returns jsonb
language plpgsql stable
as $$
declare
  v_pages bigint := (total + page.size - 1) / page.size;
begin
  return jsonb_build_object(
    'pagination', jsonb_build_object(
      'page', page.skip / page.size + 1, 'per_page', page.size, 'total_count', total, 'total_pages', v_pages
    ),
    'warnings', array_remove(array[
      case when page.was_cut then 'A page holds at most 100 rows, so 100 was used.' end,
      case when page.skip > 0 and page.skip >= total then format(
        'This page is past the end: there are %s in all, and the last page is %s (offset %s).',
        total, greatest(v_pages, 1), greatest(v_pages - 1, 0) * page.size
      ) end
    ], null)
  );
end
$$;

comment on function gateledger_private.pagination is 'The pagination and warnings members of a list.';
