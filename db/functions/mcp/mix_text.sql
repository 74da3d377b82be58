create or replace function gateledger_private.mix_text(mix jsonb)
returns text
language sql stable strict
return (
  select concat_ws(', ',
    string_agg(format('%s %s (%s%%)',
      case
        when verdict ->> 'decision' is null then 'no verdict'
        else gateledger_private.quoted(verdict ->> 'decision', null)
      end,
      verdict -> 'count',
      round(100 * (verdict -> 'count')::numeric / (mix -> 'count')::numeric)
    ), ', ' order by n),
    'others ' || nullif((mix -> 'count')::bigint - coalesce(sum((verdict -> 'count')::bigint), 0), 0),
    case mix -> 'count' when '0' then 'none' end
  )
  from jsonb_array_elements(mix -> 'verdicts') with ordinality v (verdict, n)
);

comment on function gateledger_private.mix_text is
  'A verdict mix on one line, for a model. Verdicts that were left out are added up.';
