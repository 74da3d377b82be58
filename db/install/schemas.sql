create schema gateledger;
comment on schema gateledger is 'The public API. Its names and arguments are kept from release to release.';

create schema gateledger_app;
comment on schema gateledger_app is 'What gateledger''s own server and command line may call. Any of it may change.';

create schema gateledger_private;
comment on schema gateledger_private is 'Tables and helpers, for the owner alone. Any of it may change.';
