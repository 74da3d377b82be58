create table gateledger_private.decision_tallies (
  id bigint generated always as identity,
  gate text not null,
  surface text not null,
  decision text,
  decisions bigint not null,
  primary key (surface, id)
);

comment on table gateledger_private.decision_tallies is
  'How many decisions each gate, surface and verdict has: the sum of its rows. Writers add rows, so none '
  'waits for a counter.';
