-- Warnings for a new surface, verdict or artifact that is close to a known one.

create or replace function gateledger_private.known_surfaces(gate text)
returns text[]
language plpgsql stable
as $$
begin
  return array(
    select distinct t.surface from gateledger_private.seen_tallies t
    where (t.gate = known_surfaces.gate or (known_surfaces.gate is null and t.gate <> 'tool_call'))
  );
end
$$;

comment on function gateledger_private.known_surfaces is
  'The surfaces of a gate or, for null, of all that a search covers.';

create or replace function gateledger_private.known_verdicts(gate text)
returns text[]
language plpgsql stable
as $$
begin
  return array(
    select distinct t.decision from gateledger_private.seen_tallies t
    where t.decision is not null
      and (t.gate = known_verdicts.gate or (known_verdicts.gate is null and t.gate <> 'tool_call'))
    order by 1
  );
end
$$;

comment on function gateledger_private.known_verdicts is
  'The verdicts of a gate or, for null, of all that a search covers.';

create or replace function gateledger_private.surfaces_around(surface text)
returns text[]
language plpgsql stable
as $$
begin
  return array(
    with recursive earlier (name, steps) as (
      select surfaces_around.surface, 0
      union all
      select (select d.surface from gateledger_private.gate_decisions d
        where d.gate <> 'tool_call' and d.surface < e.name order by d.surface desc limit 1), e.steps + 1
      from earlier e where e.name is not null and e.steps < 100
    ), later (name, steps) as (
      select surfaces_around.surface, 0
      union all
      select (select d.surface from gateledger_private.gate_decisions d
        where d.gate <> 'tool_call' and d.surface > l.name order by d.surface limit 1), l.steps + 1
      from later l where l.name is not null and l.steps < 100
    )
    select name from (select * from earlier union all select * from later) around where name is not null and steps > 0
  );
end
$$;

comment on function gateledger_private.surfaces_around is
  'The 100 surfaces on either side of a name, in alphabetical order. The bound spares a writer what others have
  recorded.';

create or replace function gateledger_private.new_surface_warning(surface text)
returns text
language plpgsql stable
as $$
declare
  v_nearest text;
begin
  if exists (
    select from gateledger_private.gate_decisions d
    where d.surface = new_surface_warning.surface and d.gate <> 'tool_call'
  ) then
    return null;
  end if;

  v_nearest := gateledger_private.nearest(surface, gateledger_private.surfaces_around(surface));
  if gateledger_private.edit_distance(surface, v_nearest) <= least(length(surface) / 2, 2 + length(surface) / 12) then
    return format('The surface %s is new, and close to %s. If you meant that one, record a correction under it.',
      gateledger_private.quoted(surface, 200), gateledger_private.quoted(v_nearest, 200));
  end if;
  return null;
end
$$;

comment on function gateledger_private.new_surface_warning is
  'A warning when a surface looks like a typo that would found its own history.';

create or replace function gateledger_private.latest_verdicts(gate text, surface text)
returns setof text
language sql stable
begin atomic
  select latest.decision
  from (
    (
      select d.gate, d.decision from gateledger_private.gate_decisions d
      where d.surface = latest_verdicts.surface and d.gate = latest_verdicts.gate
      order by d.decided_at desc nulls last, d.id desc limit 500
    )
    union all
    (
      select d.gate, d.decision from gateledger_private.gate_decisions d
      where d.gate <> 'tool_call'
      order by d.decided_at desc nulls last, d.id desc limit 500
    )
  ) latest
  where latest.gate = latest_verdicts.gate and latest.decision is not null;
end;

comment on function gateledger_private.latest_verdicts is
  'A gate''s verdicts among a surface''s 500 newest decisions, and then among the ledger''s.';

create or replace function gateledger_private.new_verdict_warning(gate text, surface text, verdict text)
returns text
language plpgsql stable strict
-- Statistics older than a flood of ratings led to sorting them all: 8,000 rows for one write, instead of under 1,500.
set enable_sort = off
as $$
declare
  v_folded text := gateledger_private.fold(verdict);
  v_nearest text;
begin
  if exists (select from gateledger_private.latest_verdicts(gate, surface) known where known = verdict) then
    return null;
  end if;

  v_nearest := gateledger_private.nearest(verdict,
    array(select known from gateledger_private.latest_verdicts(gate, surface) known group by known));
  if gateledger_private.edit_distance(v_folded, gateledger_private.fold(v_nearest))
    between 1 and least(length(verdict) / 4, 2)
  then
    return format('The verdict %s is new, and close to %s. If you meant that one, record a correction with it.',
      gateledger_private.quoted(verdict, 200), gateledger_private.quoted(v_nearest, 200));
  end if;
  return null;
end
$$;

comment on function gateledger_private.new_verdict_warning is
  'A warning when a verdict looks like a typo that would be counted apart.';

create or replace function gateledger_private.near_artifact(url text)
returns text
language plpgsql stable strict
set standard_conforming_strings = on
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

create or replace function gateledger_private.new_artifact_warning(url text)
returns text
language plpgsql stable strict
as $$
declare
  v_nearest text := gateledger_private.near_artifact(url);
begin
  if v_nearest <> url then
    return format(
      'The artifact %s is new, and close to %s. If you meant that one, retract this decision and record it again.',
      gateledger_private.quoted(url, 300), gateledger_private.quoted(v_nearest, 300));
  end if;
  return null;
end
$$;

comment on function gateledger_private.new_artifact_warning is
  'A warning when a URL looks like another spelling of one that has been rated.';

create or replace function gateledger_private.second_correction_warning(corrects_id bigint, id bigint)
returns text
language plpgsql stable strict
as $$
declare
  v_first record;
begin
  select d.id, d.is_retraction into v_first from gateledger_private.gate_decisions d
  where d.corrects_id = second_correction_warning.corrects_id order by d.id limit 1;

  if v_first.id = second_correction_warning.id then
    return null;
  elsif v_first.is_retraction then
    return format('Decision %s was already retracted, by decision %s.', corrects_id, v_first.id);
  end if;
  return format('Decision %s was already corrected, by decision %s. Its newest correction is the one that stands.',
    corrects_id, v_first.id);
end
$$;

comment on function gateledger_private.second_correction_warning is
  'A warning when a decision is not the first to correct or retract another.';
