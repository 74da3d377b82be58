create or replace view gateledger.sealed_log as
select s.leaf_index, s.kind, s.row_id as id, s.leaf_hash, gateledger_private.leaf(s.kind, s.row_id, (
  select r.fields from gateledger_private.sealable_rows r where r.kind = s.kind and r.row_id = s.row_id
)) as leaf
from gateledger_private.seals s;

comment on view gateledger.sealed_log is
  'Each sealed row: its place in the tree, its hash when it was sealed, and its leaf as the row stands now.';
