-- fields_1 is what version 1 of a leaf holds, and each later column is what its version adds: a new column, which must
-- be null in every older row, or all of a new kind of row. A change to a released version breaks seals and checkpoints.
create or replace view gateledger_private.sealable_rows (kind, row_id, fields_1, fields_2, fields_3) as
select * from gateledger_private.ledger_leaves
union all
select * from gateledger_private.request_leaves
union all
select * from gateledger_private.review_leaves
union all
select * from gateledger_private.admin_leaves
union all
select * from gateledger_private.outcome_leaves;

comment on view gateledger_private.sealable_rows is
  'Every row that belongs in the sealed log, with the columns that its seal covers.';
