create table gateledger_private.control_changes (
  only_row boolean primary key default true constraint control_changes_one_row check (only_row),
  changes bigint not null default 0
);

insert into gateledger_private.control_changes default values;

comment on table gateledger_private.control_changes is
  'Updated with each change that takes a permission away, so that a transaction can tell when its snapshot missed one.';
