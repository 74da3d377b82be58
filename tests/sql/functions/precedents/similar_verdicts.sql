\ir ../../begin.psql
select plan(5);

create function pg_temp.review(thread text, tool text, subject text, message text default null) returns void
language sql as $$
  insert into gateledger_private.gate_decisions (gate, surface, decision, title, payload)
  values ('tool_call', gateledger.normalize_surface(tool), 'approved', subject,
    jsonb_build_object('thread', thread, 'tool', tool, 'subject', subject, 'decision', 'approved', 'message', message))
$$;
create function pg_temp.alike(subject text, thread text default null) returns text language sql return (
  select coalesce(string_agg(v ->> 'thread', ' '), '')
  from unnest(gateledger_private.similar_verdicts('Bash', subject, thread, 2)) v
);

select pg_temp.review('old', 'Bash', 'terraform destroy -target=db'), pg_temp.review('old', 'Bash', 'terraform destroy');
select pg_temp.review('plan', 'Bash', 'terraform plan'), pg_temp.review('other', 'bash', 'terraform destroy');
select pg_temp.review('said', 'Bash', 'make', 'Mind the zebra.');
select count(pg_temp.review('t' || n, 'Bash', case n % 4 when 0 then 'git push origin' else 'npm test' end))
from generate_series(1, 1400) n;

select is(pg_temp.alike('terraform destroy -target=cache'), 'old plan', 'old calls of that tool, one for each thread');
select is(pg_temp.alike('terraform destroy', 'old'), 'plan', 'but not the thread in hand');
select is(pg_temp.alike('git push origin'), 't1400 t1396', 'of many equal calls, the newest');
select is(pg_temp.alike('feed zebra'), '', 'a reviewer''s message is no likeness');
select is(pg_temp.alike(null), '', 'no subject');

select * from finish();
