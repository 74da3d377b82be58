create type gateledger_private.page as (size integer, skip bigint, was_cut boolean);

comment on type gateledger_private.page is 'The rows of a list to give, and whether more were asked for than may be.';
