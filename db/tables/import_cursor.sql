create table gateledger_private.import_cursor (
  gate text references gateledger_private.gates,
  surface text,
  name text,
  hash text not null,
  options jsonb not null,
  report jsonb not null,
  primary key (gate, surface, name)
);

comment on table gateledger_private.import_cursor is
  'The files that need no second reading, with what one would report. Emptying it costs time and nothing else.';
