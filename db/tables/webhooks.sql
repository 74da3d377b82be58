create table gateledger_private.webhooks (
  id bigint generated always as identity primary key,
  key_id bigint unique nulls not distinct references gateledger_private.api_keys,
  url text not null,
  secret bytea not null
);

comment on table gateledger_private.webhooks is
  'Where a key hears of its threads. The row with no key announces threads to reviewers.';
