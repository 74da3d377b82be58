\ir ../../begin.psql
select plan(16);
set local role gateledger_admin;

select set_config('tap.key', gateledger.create_key('bot', '{Record, read}'), true) is null;
select is((select scopes from gateledger.keys), '{read,record}', 'scopes are normalised');
select refuses($$select gateledger.create_key('bot', '{read}')$$, 'already_exists', 'a live name is unique');
select refuses($$select gateledger.create_key('x', '{admin}')$$, 'invalid_argument', 'no key is an admin');
select refuses($$select gateledger.create_key('x', '{}')$$, 'invalid_argument', 'a key needs a scope');
select refuses($$select gateledger.create_key(' ', '{read}')$$, 'invalid_argument', 'a key needs a name');
select refuses($$select gateledger.rotate_key('bod')$$, 'not_found', 'rotating an unknown key');
select set_config('tap.reader', gateledger.create_key('reader', '{read}'), true) is null;

reset role;
select is_empty($$select from gateledger_private.api_keys k where strpos(k::text, current_setting('tap.key')) > 0$$, 'the key is not stored');

set local role gateledger_recorder;
select is(promoted('{}', 'recorded_by'), session_user::text, 'with no credential, the login is the caller');
select set_config('gateledger.credential', current_setting('tap.key'), true) is null;
select set_config('gateledger.via', 'import', true) is null;
select is(promoted('{}', 'recorded_by'), 'bot', 'a presented key is the caller');
select is(promoted('{}', 'recorded_via'), 'sql', 'no caller can claim to be an import');
select is(gateledger.record_decision('pr', 'shop', '{}', idempotency_key => 'k') -> 'replayed', 'false', 'a first attempt');

set local role gateledger_admin;
select set_config('tap.rotated', gateledger.rotate_key('bot'), true) is null;
set local role gateledger_recorder;
select refuses($$select receipt('{}')$$, 'unauthenticated', 'the old secret is dead');
select set_config('gateledger.credential', current_setting('tap.rotated'), true) is null;
select is(gateledger.record_decision('pr', 'shop', '{}', idempotency_key => 'k') -> 'replayed', 'true', 'the principal survives rotation');

set local role gateledger_admin;
select gateledger.revoke_key('bot');
select lives_ok($$select gateledger.create_key('bot', '{read}')$$, 'a revoked key frees its name');
set local role gateledger_recorder;
select refuses($$select receipt('{}')$$, 'unauthenticated', 'a revoked key is never taken for the login');
select set_config('gateledger.credential', current_setting('tap.reader'), true) is null;
select refuses($$select receipt('{}')$$, 'forbidden', 'the scope is checked in SQL');

select * from finish();
