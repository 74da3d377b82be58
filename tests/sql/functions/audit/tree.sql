-- A checkpoint's root is the Merkle Tree Hash of RFC 9162, section 2.1.1, worked out here from its definition.
\ir ../../begin.psql
select plan(1);

create function tap.node(left_child bytea, right_child bytea) returns bytea
language sql return sha256('\x01'::bytea || left_child || right_child);

select receipt(jsonb_build_object('title', n)) from generate_series(1, 7) n;
select gateledger.checkpoint() as saved \gset

select is(:'saved'::jsonb, jsonb_build_object('size', 7, 'root', encode(
  node(node(node(h[1], h[2]), node(h[3], h[4])), node(node(h[5], h[6]), h[7])), 'hex')), 'a tree of seven leaves')
from (
  select array_agg(sha256('\x00'::bytea || convert_to(leaf, 'UTF8')) order by leaf_index) from gateledger.sealed_log
) leaves (h);

select * from finish();
