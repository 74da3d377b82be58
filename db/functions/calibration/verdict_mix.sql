create or replace function gateledger_private.verdict_mix(verdicts text[], counts bigint[])
returns jsonb
language plpgsql immutable
as $$
begin
  return (
    select jsonb_build_object(
      'count', coalesce(sum(n), 0),
      'verdicts', coalesce(
        jsonb_agg(jsonb_build_object('decision', verdict, 'count', n) order by n desc, verdict), '[]')
    )
    from (
      select max(v.verdict collate "C") as verdict, sum(v.n) as n
      from unnest(verdicts, counts) v (verdict, n)
      group by gateledger_private.fold(v.verdict)
      having sum(v.n) > 0
    ) mix
  );
end
$$;

comment on function gateledger_private.verdict_mix is 'Counts added up by verdict in any letter case, commonest first.';
