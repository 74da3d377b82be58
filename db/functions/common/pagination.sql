create or replace function gateledger_private.pagination(asked_size bigint, skip bigint, total bigint)
returns jsonb
language plpgsql immutable
as $$
declare
  v_size integer := least(asked_size, 100);
  v_pages bigint := (total + v_size - 1) / v_size;
begin
  return jsonb_build_object(
    'pagination',
    jsonb_build_object('page', skip / v_size + 1, 'per_page', v_size, 'total_count', total, 'total_pages', v_pages),
    'warnings', array_remove(array[
      case when asked_size > v_size then 'A page holds at most 100 rows, so 100 was used.' end,
      case when skip > 0 and skip >= total then format(
        'This page is past the end: there are %s in all, and the last page is %s (offset %s).',
        total, greatest(v_pages, 1), greatest(v_pages - 1, 0) * v_size
      ) end
    ], null)
  );
end
$$;

comment on function gateledger_private.pagination is 'The pagination and warnings members of a list.';
