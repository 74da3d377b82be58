create or replace function gateledger_private.require_fields(fields jsonb, entries gateledger_private.import_entry[])
returns void
language plpgsql stable strict
as $$
declare
  v_field record;
begin
  for v_field in select * from jsonb_each_text(fields) f (name, key) loop
    -- A file that has the field under its usual key may share a folder with those that need the mapping.
    if (
      select bool_and(gateledger_private.entry_value((e.draft).payload, v_field.key) is null and case v_field.name
        when 'artifact_url' then (e.draft).artifact_url
        when 'decided_at' then (e.draft).decided_at::text
        when 'decision' then (e.draft).decision
        when 'producing_session_url' then (e.draft).producing_session_url
        when 'title' then (e.draft).title
      end is null)
      from unnest(entries) e where e.outcome is null
    ) then
      perform gateledger_private.fail('invalid_argument',
        format('No entry has the key %s, which is given for %s.', gateledger_private.quoted(v_field.key), v_field.name),
        'Check its spelling, or import this file without it.');
    end if;
  end loop;
end
$$;

comment on function gateledger_private.require_fields is
  'Refuses a file in which a mapped field is nowhere found, since a misspelt key would leave rows without it for good.';
