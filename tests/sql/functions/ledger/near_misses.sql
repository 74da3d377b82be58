\ir ../../begin.psql
select plan(16);

create function tap.warned(verdict text, path text, surface text default 'shop') returns text
language sql return tap.receipt(jsonb_build_object('decision', verdict, 'pr', 'https://a.example.com/' || path,
  'decided_at', '2026-03-01'), surface) #>> '{warnings,0}';

set local role gateledger_recorder;
select warned('auto-merge', 'pull/471'), warned('hold', 'pull/5/'), warned('P1', 'pull/6');

select matches(warned('auto_merge', 'pull/1'), 'verdict "auto_merge" is new, and close to "auto-merge"', 'a verdict one slip away');
select matches(warned('holds', 'pull/3', 'billing'), 'close to "hold"', 'also on a surface that has no history');
select is(warned(verdict, 'pull/4'), null, verdict || ' is no slip')
from unnest('{HOLD,auto-merge,no-merge,P2}'::text[]) verdict;

select matches(warned('hold', path), 'artifact .* is new, and close to "https://a.example.com/pull/471"\.', path)
from unnest('{pull/471/,pull/471/files,Pull/471/commits,Pull/471,pull/471#top}'::text[]) path;
select matches(warned('hold', 'pull/5'), 'close to "https://a.example.com/pull/5/"', 'a slash less');
select is(warned('hold', path), null, path || ' is no slip') from unnest('{pull/471,pull/47}'::text[]) path;

reset role;
insert into gateledger_private.gate_decisions (gate, surface, payload)
select 'pr_merge', initial || n, '{}' from generate_series(1, 150) n, unnest('{a,z}'::text[]) initial;
select is(cardinality(gateledger_private.surfaces_around('m')), 200, 'a new surface is compared with a bounded few');
select matches(warned('hold', 'pull/9', 'shopp'), 'surface "shopp" is new, and close to "shop"', 'which hold its neighbours');

select * from finish();
