create table gateledger_private.activity_tallies (
  status text not null,
  bucket numeric not null,
  answers bigint not null,
  seconds numeric not null,
  primary key (status, bucket)
);

comment on table gateledger_private.activity_tallies is
  'The sums of tallied_rows over all that is sealed, for the metrics. Only the sealer writes here, so no request '
  'waits.';
