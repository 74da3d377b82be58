create or replace function gateledger_private.file_warning(
  fields jsonb, entries gateledger_private.import_entry[]
)
returns text
language plpgsql stable
set jit = off
as $$
declare
  v_unread text;
  v_earliest date;
  v_latest date;
  v_date_key text;
begin
  select
    (array_agg(written order by e.place) filter (where written is not null))[1],
    min((e.draft).decided_at), max((e.draft).decided_at)
  into v_unread, v_earliest, v_latest
  from unnest(entries) e,
    gateledger_private.trimmed(case
      when (e.draft).decided_at is null and e.doubt is null
      then coalesce(gateledger_private.entry_value((e.draft).payload, fields ->> 'decided_at') #>> '{}',
        (e.draft).payload ->> 'decided_at')
    end) written;

  if not coalesce(fields, '{}') ? 'decided_at' then
    select member.key into v_date_key
    from (
      select (e.draft).payload from unnest(entries) e where not (e.draft).payload ? 'decided_at'
      order by e.place limit 1
    ) undated, jsonb_each_text(undated.payload) member
    where length(member.value) <= 100 and (gateledger_private.parse_date(member.value) is not null
      or gateledger_private.date_numbers(member.value) is not null
      or (member.value ~ '^1[0-9]{9}([0-9]{3})?$' and member.key ~* '^ts$|time|date|_at$'))
    limit 1;
  end if;

  return nullif(concat_ws(' ',
    (
      select format('The entry at position %s holds a credential, which is replaced by [redacted].', min(e.place))
      from unnest(entries) e where e.unredacted is not null having count(*) > 0
    ),
    case when v_unread is not null then
      gateledger_private.date_problem('One "decided_at"', v_unread)
        || ' Mend it first: an entry that is imported without a date stays undated.'
    end,
    case when v_date_key is not null then
      format('An entry has no "decided_at", and seems to have a date under %s. --field decided_at=KEY reads it.',
        gateledger_private.quoted(v_date_key))
    end,
    coalesce(gateledger_private.unlikely_date_warning('One "decided_at"', v_latest),
      gateledger_private.unlikely_date_warning('One "decided_at"', v_earliest))
  ), '');
end
$$;

comment on function gateledger_private.file_warning is
  'What a person should look at in a dry run, before a file''s entries are rows for good.';
