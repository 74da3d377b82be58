create or replace function gateledger_private.scrub(
  value jsonb, path text default '', out kept jsonb, out dropped text[]
)
language plpgsql immutable strict parallel safe
as $$
begin
  if jsonb_typeof(value) not in ('object', 'array') or not gateledger_private.holds_feedback_key(value) then
    kept := value;
    dropped := array[]::text[];
    return;
  end if;

  with children as (
    select e.n, e.key, e.value, gateledger_private.is_feedback_key(e.key) as forged, gateledger_private.clip(case
      when e.key collate "C" !~ '^[A-Za-z0-9_ -]+$' then path || '[' || to_json(e.key)::text || ']'
      when path = '' then e.key
      else path || '.' || e.key
    end, 500) as child_path
    from jsonb_each(case jsonb_typeof(scrub.value) when 'object' then scrub.value end) with ordinality e (key, value, n)
    union all
    select e.n, null, e.value, false, path || '[' || (e.n - 1)::text || ']'
    from jsonb_array_elements(case jsonb_typeof(scrub.value) when 'array' then scrub.value end)
      with ordinality e (value, n)
  ), scrubbed as (
    select c.n, c.key, c.forged, s.kept, case when c.forged then array[c.child_path] else s.dropped end as paths
    from children c, gateledger_private.scrub(case when not c.forged then c.value end, c.child_path) s
  )
  select
    case jsonb_typeof(scrub.value)
      when 'array' then (select jsonb_agg(s.kept order by s.n) from scrubbed s)
      else (select coalesce(jsonb_object_agg(s.key, s.kept), '{}') from scrubbed s where not s.forged)
    end,
    array(select p.item from scrubbed s, unnest(s.paths) with ordinality p (item, n) order by s.n, p.n)
  into kept, dropped;
end
$$;

comment on function gateledger_private.scrub is
  'A value without its forged human_feedback keys, at any depth, and the path of each one dropped, cut at 500 characters.';
