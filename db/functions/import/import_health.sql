create or replace function gateledger_private.import_health()
returns jsonb
language plpgsql stable
as $$
begin
  return (
    select jsonb_build_object(
      'status', case when count(*) = 0 then 'ok' else 'failed' end,
      'runs', coalesce(jsonb_agg(jsonb_build_object(
        'id', failed.id,
        'finished_at', gateledger_private.utc(failed.finished_at),
        'files_failed', failed.report -> 'files_failed',
        'unresolved', failed.report -> 'unresolved'
      ) order by failed.finished_at desc), '[]')
    )
    from (
      select * from gateledger_private.import_runs r
      -- A source that has moved can never be made good, so a failure is not listed for ever.
      where r.status = 'failed' and r.finished_at > now() - interval '30 days' and not exists (
        select from gateledger_private.import_runs later
        where later.status = 'completed' and later.error is null and later.finished_at > r.finished_at
          -- A mistyped source can never succeed, so any success clears a run that found no file.
          and (later.source = r.source or r.report -> 'per_file' = '{}')
          and (later.pins is null or r.pins is not null)
      )
      order by r.finished_at desc limit 10
    ) failed
  );
end
$$;

comment on function gateledger_private.import_health is
  'The latest failed runs that no later one has made good. Anyone may see this, so it names no source, file or entry.';
