\ir ../../begin.psql
select plan(13);

select receipt('{"title": "a"}') is null;
set local role gateledger_human;
select refuses($$select gateledger.add_note(id_of('a'), 'wrong')$$, 'unauthenticated', 'the role alone writes no note');

select sign_in('reviewer') is null;
select is(gateledger.add_note(id_of('a'), ' wrong ', E'one\r\ntwo', '2 Sep 2025') - '{id,recorded_at,provenance}'::text[],
  '{"verdict": "wrong", "note": "one\ntwo", "received_at": "2025-09-02", "author": "reviewer", "channel": "web_ui"}',
  'the author is whoever signed in');
select gateledger.add_note(id_of('a'), 'wrong', E'one\ntwo', '2025-09-02') is null;
select is((select count(*) from gateledger.notes), 1::bigint, 'a double click writes one note');
select is((gateledger.add_note(id_of('a'), 'right', '', '') ->> 'received_at')::date, (now() at time zone 'UTC')::date, 'no date means today');
select lives_ok($$select gateledger.add_note(id_of('a'), repeat('v', 200), repeat('n', 20000))$$, 'at the limits');

select refuses($$select gateledger.add_note(id_of('a'), ' ')$$, 'invalid_argument', 'a verdict is required');
select refuses($$select gateledger.add_note(id_of('a'), 'v', repeat('n', 20001))$$, 'invalid_argument', 'a note has a limit');
select refuses($$select gateledger.add_note(id_of('a'), 'v', received_at => '03/04/2025')$$, 'invalid_argument', 'an ambiguous date');
select refuses($$select gateledger.add_note(id_of('a'), 'v', received_at => '2999-01-01')$$, 'invalid_argument', 'a date to come');
select refuses($$select gateledger.add_note(id_of('a'), 'v', received_at => '0026-12-20')$$, 'invalid_argument', 'a year of two digits');
select refuses($$select gateledger.add_note(0, 'v')$$, 'not_found', 'an unknown decision');

set local role gateledger_recorder;
select throws_ok($$select gateledger.add_note(id_of('a'), 'v')$$, '42501', null, 'a session is no use to an agent''s login');
set local role gateledger_admin;
select throws_ok($$select gateledger.add_note(id_of('a'), 'v')$$, '42501', null, 'nor to an admin''s');

select * from finish();
