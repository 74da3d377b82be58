create table gateledger_private.installed_guards (
  guard text primary key
);

comment on table gateledger_private.installed_guards is
  'The guards view as the last install left it, so that a weakened grant or trigger is noticed.';
