create or replace function gateledger_private.file_warning(
  gate text, surface text, entries gateledger_private.import_entry[]
)
returns text
language plpgsql stable
-- Its plan is kept while the import makes a small table large.
set enable_seqscan = off
set jit = off
as $$
declare
  v_unread text;
  v_latest date;
  v_twin text;
begin
  select
    (array_agg(written order by e.place) filter (where written is not null))[1], max((e.draft).decided_at)
  into v_unread, v_latest
  from unnest(entries) e,
    gateledger_private.trimmed(case
      when (e.draft).decided_at is null then (e.draft).payload ->> 'decided_at'
    end) written;

  -- A renamed file starts as it did under its old name.
  if file_warning.surface <> all (gateledger_private.known_surfaces(gate)) then
    select min(d.surface) into v_twin
    from unnest(entries[:10]) e, gateledger_private.decisions_on((e.draft).artifact_url) d
    where d.gate = file_warning.gate and d.recorded_via = 'import' and d.payload = (e.draft).payload;
  end if;

  return nullif(concat_ws(' ',
    case when v_twin is not null then
      format('The surface %s is new, and repeats entries of %s. A renamed file is imported a second time.',
        gateledger_private.quoted(surface, 200), gateledger_private.quoted(v_twin, 200))
    end,
    case when v_unread is not null then
      gateledger_private.date_problem('One "decided_at"', v_unread)
        || ' A date mended after its import gives a second row.'
    end,
    gateledger_private.future_date_warning('One "decided_at"', v_latest)
  ), '');
end
$$;

comment on function gateledger_private.file_warning is
  'What a person should look at in a dry run, before a file''s entries are rows for good.';
