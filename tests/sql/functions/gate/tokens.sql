\ir ../../begin.psql
select plan(6);

select gateledger.apply_policy('{"tools": {"brief": {"token_expires_in": 1}}}');
set local role gateledger_requester;
select ask('usual', '{}', 'usual'), review('usual', 'approve'), ask('brief', '{}', 'brief');
select poll('usual') ->> 'approval_token' as usual \gset
select review('brief', 'approve'), poll('brief') ->> 'approval_token' as brief \gset

select ok((poll('usual') ->> 'expires_at')::timestamptz - now() between '1 hour' and '62 minutes', 'an hour by default');
select pg_sleep_until((poll('brief') ->> 'expires_at')::timestamptz);
select is(gateledger.validate_approval('brief', :'brief') ->> 'reason', 'expired', 'a token past its time is refused');
select ok(poll('brief') ->> 'next_action' = 'stop' and not poll('brief') ? 'approval_token', 'and no longer given out');
select is(gateledger.validate_approval('usual', :'usual') -> 'valid', 'true', 'one within its time is spent');

-- Two spends that race both pass every check but this one.
reset role;
select throws_ok($$
  insert into gateledger_private.token_uses (principal, task_id, review_id)
  select principal, task_id, review_id from gateledger_private.token_uses where refusal is null
$$, '23505', null, 'the table itself admits one spend');
select lives_ok($$
  insert into gateledger_private.token_uses (principal, task_id, review_id, refusal)
  select principal, task_id, review_id, 'already_used' from gateledger_private.token_uses where refusal is null
$$, 'and any number of refusals');

select * from finish();
