\ir ../../begin.psql
select plan(11);

select receipt('{"reason": "The Handler in lib/cart_total.py leaks."}');

create function pg_temp.guesses(stage text) returns setof text language sql as $$
  select is(gateledger_private.nearest_word(typed), meant, stage || typed) from (values
    ('hanlder', 'handler'), ('Cart_totl.py', 'cart_total.py'), ('lib/crat_total.py', 'lib/cart_total.py'),
    ('xylophone', null), ('%', null)
  ) cases (typed, meant)
$$;

select pg_temp.guesses('queued: ');
select is(gateledger_private.index_batch(), 1, 'it is indexed');
select pg_temp.guesses('indexed: ');

select * from finish();
