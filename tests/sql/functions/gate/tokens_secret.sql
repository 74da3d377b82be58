\ir ../../begin.psql
select plan(2);

select ask('t', '{"amount": 300}'), review('t', 'approve');
create function pg_temp.token() returns text
language sql return (
  select gateledger_private.approval_token(v, r)
  from gateledger_private.reviews v join gateledger_private.approval_requests r on r.id = v.request_id
);
select pg_temp.token() as token \gset
select is(poll('t') ->> 'approval_token', :'token', 'a token is made from the sealed rows');
select gateledger.void_tokens();
select isnt(pg_temp.token(), :'token', 'and from the secret, so that whoever reads those rows cannot make it');

select * from finish();
