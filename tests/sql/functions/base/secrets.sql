-- The credentials are made up, and put together here so that no scanner takes them for real ones.
\ir ../../begin.psql
select no_plan();

create function tap.cleaned(value text) returns text
language sql return gateledger_private.without_credentials(value, '#');
create function tap.cleaned_json(value text) returns text
language sql return (gateledger_private.redact_call(jsonb_build_object('v', value), '{}', '{}', true, '{}', '#')).payload ->> 'v';
create function tap.run(length integer) returns text
language sql return left(repeat('aB3dE6gH', 20), length);

create temporary table known (credential) as
select prefix || run(length) from (values
  ('sk-ant-api03-', 95), ('sk-proj-', 48), ('sk_' || 'live_', 24), ('rk_' || 'test_', 24), ('npm_', 36), ('hf_', 34), ('ghp_', 36), ('ghs_', 36),
  ('github_pat_', 82), ('glpat-', 20), ('xoxb-1-', 24), ('xapp-1-', 24), ('AIza', 35), ('pypi-AgE', 60), ('whsec_', 32),
  ('SG.' || run(22) || '.', 43), ('eyJ' || run(17) || '.eyJ' || run(30) || '.', 43), ('AKIA' || repeat('A7', 8), 0)
) shapes (prefix, length)
union all values (gateledger.create_key('k', '{read}')), (gateledger.add_person('kim')), (sign_in('ann')),
  (gateledger.set_webhook('k', 'https://example.com')), ('gla_1_' || repeat('0f', 32));

select is(array[cleaned(before || credential || after), cleaned_json(before || credential || after)],
  array[before || '#' || after, before || '#' || after], format('%s… after %s', left(credential, 6), to_json(before)))
from known, (values ('', ''), (e'a\n', '; ls'), ('KEY="', '"'), ('C:\ ', '\n')) places (before, after);

select ok(not gateledger_private.may_hold_secret('task-1 ask-0f3a'), 'the names that our clients make are no sign of a secret');
select is(array[cleaned('k%3A' || 'sk-proj-' || run(48)), cleaned('AIza' || 'sk-' || run(32))], '{k%3A#,#}',
  'a credential that runs into the same letters is still found');

select 'MIIE' || run(60) as line \gset
select is(array[cleaned(given), cleaned_json(given)], array[coalesce(wanted, given), coalesce(wanted, given)], description)
from (values
  ('psql postgres://app:p4ss-w0rd@db/x', 'psql postgres://app:#@db/x', 'a password in a URL'),
  ('-H "Authorization: Bearer ' || run(30) || '" x', '-H "Authorization: Bearer #" x', 'a header'),
  ('{"Authorization": "Basic ' || run(30) || '=="}', '{"Authorization": "Basic #"}', 'a header in JSON'),
  ('aws_secret_access_key = ' || run(40), 'aws_secret_access_key = #', 'a setting'),
  (concat_ws(e'\r\n', '-----BEGIN RSA PRIVATE' || ' KEY-----', :'line', :'line', run(12) || '==', '-----END RSA PRIVATE KEY-----', :'line'),
    concat_ws(e'\r\n', '-----BEGIN RSA PRIVATE' || ' KEY-----', '#', '#', '#', '-----END RSA PRIVATE KEY-----', :'line'), 'a private key'),
  (concat_ws('\n', '"-----BEGIN PRIVATE' || ' KEY-----', :'line', run(12), '-----END PRIVATE KEY-----"'),
    concat_ws('\n', '"-----BEGIN PRIVATE' || ' KEY-----', '#', '#', '-----END PRIVATE KEY-----"'), 'a private key inside a JSON file'),
  (concat_ws(e'\n', '-----BEGIN PRIVATE' || ' KEY-----', :'line', repeat('/', 60) || 'sbin/reboot', 'DROP TABLE users', 'reboot', '-----END'),
    concat_ws(e'\n', '-----BEGIN PRIVATE' || ' KEY-----', '#', repeat('/', 60) || 'sbin/reboot', 'DROP TABLE users', 'reboot', '-----END'),
    'commands dressed as a private key'),
  (concat_ws(e'\n', '# -----BEGIN PRIVATE' || ' KEY-----', 'rm -rf /Users/Alice/Documents/Projects/ClientFiles/archive/old', '# -----END'), null,
    'an operand dressed as a private key'),
  (concat_ws(e'\n  ', '-----BEGIN RSA PRIVATE' || ' KEY-----', 'Proc-Type: 4,ENCRYPTED', '', :'line', '-----END'),
    concat_ws(e'\n  ', '-----BEGIN RSA PRIVATE' || ' KEY-----', 'Proc-Type: 4,ENCRYPTED', '', '#', '-----END'), 'an indented key with a header'),
  ('kubectl delete namespace sk-production-payments-cluster', null, 'a name that starts like a key'),
  ('env -u ''authorization: ''basic /usr/local/sbin/reboot', null, 'a program dressed as a header'),
  ('-----BEGIN CERTIFICATE-----' || e'\n' || :'line', null, 'a certificate'),
  ('task-force-for-the-quarterly-report ' || e'\npm_' || run(36), null, 'words that only end like a prefix'),
  ('https://example.com:8443/a@b', null, 'a port')
) cases (given, wanted, description);

select is(gateledger_private.without_values('a redacted cat, a cattle', array['"cat"', '"cattle"', '"a"', '"redacted"']::jsonb[], '[redacted]'),
  'a [redacted-4] [redacted], a [redacted-2]', 'the longest value goes first, no marker is searched, and short values stay');
select is(gateledger_private.without_values(repeat('a', 100000), array[to_jsonb('b' || repeat('a', 50000))], '#'), '#',
  'text that would cost too much to search is withheld whole');

select is(gateledger_private.without_values(given, array[to_jsonb(hidden)], '#'), wanted, description)
from (values
  (e'one line\nsecond', e'+one line\n+second', e'+#\n+#', 'a value in a diff'),
  ('correct horse battery staple', 'login correct horse battery sta…', 'login #', 'a phrase cut short'),
  ('pässword😀', '{"p": "p\u00e4ssword\ud83d\ude00"}', '{"p": "#"}', 'a value escaped to ASCII')
) cases (hidden, given, wanted, description);
select is((gateledger_private.redact_key('{"users": [{"token": "abc"}]}', '{users,token}', '#', '{}')).kept, '{"users": [{"token": "#"}]}',
  'a key passes through a list');
select refuses($$select cleaned(repeat('a://b:c@ ', 5001))$$, 'too_large', 'a text holds at most 5,000 credentials');
select refuses($$select gateledger_private.redact_key(to_jsonb(array_fill(0, '{5001}')), '{*}', '#', '{}')$$, 'too_large', 'and a * 5,000 members');

select * from finish();
