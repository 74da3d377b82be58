\ir ../../begin.psql
\ir ../../helpers/policy.psql
select no_plan();
set local role gateledger_admin;

select is(matched('path', array[pattern], 'allow', to_jsonb(path)), expected, pattern || ' on ' || left(path, 40))
from (values
  ('/srv/app/**', '/srv/app/a/b.txt', 'true'),
  ('/srv/app/**', '//srv/./x/../app//', 'true'),
  ('/srv/app/**', '/../srv/app/a', 'true'),
  ('/srv/app/**', '/srv/app/../other/a.txt', 'false'),
  ('/srv/app/**', '/srv/application', 'false'),
  ('/srv/app/**', '/SRV/app/a', 'false'),
  ('/srv/*.txt', '/srv/a.txt', 'true'),
  ('/srv/*.txt', '/srv/a/b.txt', 'false'),
  ('/srv/*.txt', '/srv/a_txt', 'false'),
  ('/srv/**/a', '/srv/a', 'true'),
  ('/srv/**.txt', '/srv/a/b.txt', 'true'),
  ('**/.env', '/.env', 'true'),
  ('**.pem', '/a/b.pem', 'true'),
  ('/a/[id] (1)+$', '/a/[id] (1)+$', 'true'),
  ('/', '/a/..', 'true'),
  ('/**', 'a.txt', 'doubt'),
  ('/**', '~/a', 'doubt'),
  ('/**', '/a\..\b', 'doubt'),
  ('/**', E'/a\n/b', 'doubt'),
  ('/**', '/a/.. ', 'doubt'),
  ('/**', '', 'doubt'),
  ('/**', repeat('/a', 2049), 'doubt')
) cases (pattern, path, expected);
select is(matched('path', '{/etc/**}', 'reject', '"/ETC/passwd"'), 'doubt', 'some disks ignore letter case');
select is(matched('path', '{/**}', 'allow', '["/a"]'), 'doubt', 'a list is not a path');

select is(truth('{"type": "path", "key": "k", "relative_to": "cwd", "values": ["src/**", "/tmp/**"]}', 'allow', payload::jsonb), expected, payload)
from (values
  ('{"k": "src/a", "cwd": "/app/"}', 'true'),
  ('{"k": "/app/src/a", "cwd": "/app"}', 'true'),
  ('{"k": "../tmp/a", "cwd": "/app"}', 'true'),
  ('{"k": "/tmp/a"}', 'true'),
  ('{"k": "/apx/src/a", "cwd": "/app"}', 'false'),
  ('{"k": "src/../a", "cwd": "/app"}', 'false'),
  ('{"k": "src/a"}', 'doubt'),
  ('{"k": "/app/src/a"}', 'doubt'),
  ('{"k": "src/a", "cwd": "app"}', 'doubt'),
  ('{"k": "src/a", "cwd": "/app", "CWD": "/"}', 'doubt'),
  ('{"k": "C:/src/a", "cwd": "/app"}', 'doubt'),
  ('{"k": "$HOME/a", "cwd": "/tmp"}', 'doubt')
) cases (payload, expected);

select is(matched('domain', '{Example.com,*.example.org,192.0.2.7}', 'allow', to_jsonb(text)), expected, text)
from (values
  ('https://example.com', 'true'),
  ('HTTP://EXAMPLE.COM.:8080/@scope/name?c#d', 'true'),
  ('https://a.b.example.org/', 'true'),
  ('http://192.0.2.7/', 'true'),
  ('o''neil+x@Example.com', 'true'),
  ('https://example.org/', 'false'),
  ('https://a.example.com/', 'false'),
  ('https://notexample.org/', 'false'),
  ('https://example.com.other.test/', 'false'),
  ('https://other.test/example.com', 'false'),
  ('https://other.test#@example.com', 'doubt'),
  ('http://example.com/,a@other.test', 'doubt'),
  ('http://example.com/<a@other.test>', 'doubt'),
  ('example.com@other.test', 'false'),
  ('https://example.com@other.test/', 'doubt'),
  ('https://other.test\@example.com/', 'doubt'),
  ('https://example.com:80@other.test/', 'doubt'),
  ('https://example.com/ https://other.test/', 'doubt'),
  (E'https://exam\tple.com/', 'doubt'),
  ('https://%65xample.com/', 'doubt'),
  (U&'https://example\3002com/', 'doubt'),
  ('http://0xc0.0.2.7/', 'doubt'),
  ('http://3221225991/', 'doubt'),
  ('http://192.0.2.07/', 'doubt'),
  ('file://example.com/etc/passwd', 'doubt'),
  ('//example.com/', 'doubt'),
  ('example.com', 'doubt'),
  ('a@other.test,b@example.com', 'doubt'),
  ('"a@other.test" <b@example.com>', 'doubt'),
  ('a%other.test@example.com', 'doubt'),
  ('other.test/@example.com', 'doubt')
) cases (text, expected);

select * from finish();
