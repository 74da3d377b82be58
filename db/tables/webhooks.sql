create table gateledger_private.webhooks (
  id bigint generated always as identity primary key,
  key_id bigint unique nulls not distinct references gateledger_private.api_keys,
  url text not null,
  secret bytea not null,
  old_secret bytea,
  old_secret_until timestamptz,
  paused_until timestamptz,
  gone_at timestamptz
);

comment on table gateledger_private.webhooks is
  'Where a key hears of its threads. The row with no key announces threads to reviewers.';
comment on column gateledger_private.webhooks.old_secret is 'It signs too, for a day after a rotation.';
comment on column gateledger_private.webhooks.paused_until is 'The receiver asked for a rest until then.';
comment on column gateledger_private.webhooks.gone_at is
  'When the receiver answered 410. Nothing is sent from then on.';
