create or replace function gateledger_private.refuse_renamed(
  run gateledger_private.import_runs, gate text, surface text, entries gateledger_private.import_entry[]
)
returns void
language plpgsql stable
-- Its plan is kept while the import makes a small table large.
set enable_seqscan = off
set jit = off
as $$
declare
  v_twin text;
begin
  -- Only earlier runs count: a file that is read beside its twin is no renaming of it.
  if exists (
    select from gateledger_private.gate_decisions d
    where d.surface = refuse_renamed.surface and d.gate = refuse_renamed.gate and d.recorded_via = 'import'
      and d.recorded_at < run.started_at
  ) then
    return;
  end if;

  -- A renamed file starts as it did under its old name. Two surfaces may well share the odd entry.
  select d.surface into v_twin
  from unnest(entries[:10]) e, gateledger_private.decisions_on((e.draft).artifact_url) d
  where d.gate = refuse_renamed.gate and d.recorded_via = 'import' and d.payload = (e.draft).payload
    and d.recorded_at < run.started_at
    and not (select cited.retracted from gateledger.decisions cited where cited.id = d.id)
  group by d.surface having 2 * count(distinct e.place) >= cardinality(entries[:10])
  order by d.surface limit 1;

  if found then
    perform gateledger_private.fail('already_exists',
      format('The surface %s is new, and repeats entries of %s, so this looks like a renamed file.',
        gateledger_private.quoted(surface, 200), gateledger_private.quoted(v_twin, 200)),
      'Give it its old name. To import it under both surfaces, import it alone and name the new one with --surface.');
  end if;
end
$$;

comment on function gateledger_private.refuse_renamed is
  'Refuses a file whose entries were imported under another surface, since each would be a second row for good.';
