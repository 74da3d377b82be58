\ir ../../begin.psql
\ir ../../helpers/policy.psql
select no_plan();
set local role gateledger_admin;

-- These commands are only ever judged.
select is(matched('command', array['git status', 'git log *', 'ls *', 'echo "a b" 100%'], 'allow', to_jsonb(command)), expected, 'allow: ' || left(command, 50))
from (values
  ('git status', 'true'),
  ($$ g"i"t  'status' $$, 'true'),
  (E'\ngit log -1 &&\n ls|ls||git log;\n', 'true'),
  ('ls *.py {a,b} ~ 2>/dev/null', 'true'),
  ('ls>/dev/null 2>&1; ls &> /dev/null', 'true'),
  ($$ls '$(x); y' "a\"; b" a\;b a#b ''#$$, 'true'),
  ('echo a\ b 100%', 'true'),
  ('echo a b 100%', 'false'),
  ('echo "a b" 1000', 'false'),
  ('git status -s', 'false'),
  ($$git '' status$$, 'false'),
  ('git logs', 'false'),
  ('./ls', 'false'),
  ('git log -1 && touch x', 'false'),
  (E'git log\ntouch x', 'false'),
  ('touch *', 'false'),
  ('git stat*', 'doubt'),
  ('git {log,push}', 'doubt'),
  ('l? x', 'doubt'),
  ('git log > notes.txt', 'false'),
  ('ls >/dev/null.txt', 'doubt'),
  ('ls {PATH}>/dev/null', 'doubt'),
  ('ls &>/dev/null touch x', 'doubt'),
  ('ls >&x', 'doubt'),
  ('ls $(touch x)', 'doubt'),
  ('ls "`touch x`"', 'doubt'),
  ('ls "$HOME"', 'doubt'),
  ('ls <(touch x)', 'doubt'),
  (E'ls <<A\nx\nA', 'doubt'),
  ('PAGER=x git log', 'false'),
  ('(ls)', 'doubt'),
  ('{ ls; }', 'doubt'),
  ('! ls', 'doubt'),
  ('ls &', 'doubt'),
  ('ls |& ls', 'doubt'),
  ('ls &&', 'doubt'),
  ('ls;; ls', 'doubt'),
  (E'ls #''\ntouch x #''', 'doubt'),
  (E'ls \\\n-l', 'true'),
  (E'ls\r\n', 'doubt'),
  ($$ls 'a$$, 'doubt'),
  ('ls "', 'doubt'),
  (E'ls a\x03\x02b', 'doubt'),
  (' ', 'doubt'),
  ('', 'doubt'),
  (rpad('ls -', 16384, 'a'), 'true'),
  (rpad('ls -', 16385, 'a'), 'doubt')
) cases (command, expected);

select is(matched('command', array['git push', 'git --output*', 'rm'], 'reject', to_jsonb(command)), expected, 'reject: ' || command)
from (values
  ('git -C . push', 'true'),
  ('env /usr/bin/git  push', 'true'),
  ('ls && git "pu"sh', 'true'),
  ('git log --output=x', 'true'),
  ('ls *; sudo rm *', 'true'),
  ('git log; echo push', 'false'),
  ('echo push git', 'false'),
  ('legit push', 'false'),
  ('git pushy', 'false'),
  ('git commit -m "git push"', 'false'),
  ('ls * *.py src/**/*', 'false'),
  ('git log src/*.py', 'false'),
  ('git log *.py', 'doubt'),
  ('git pu?h', 'doubt'),
  ('env {git,push}', 'doubt'),
  ('env {/usr/bin/git,push}', 'doubt'),
  ('env /usr/*/git push', 'doubt'),
  ('env /usr/bin/g[i]t push', 'doubt'),
  ('git $X', 'doubt'),
  ('if true; then ls; fi', 'doubt'),
  ('', 'doubt')
) cases (command, expected);

select is(array[matched('command', '{git status}', 'allow', argv::jsonb), matched('command', '{git push}', 'reject', argv::jsonb)],
  expected::text[], argv)
from (values
  ('["git", "status"]', '{true,false}'),
  ('["git status"]', '{false,false}'),
  ('["rm", "status"]', '{false,false}'),
  ('["/usr/bin/git", "-C", "$(x)", "push"]', '{false,true}'),
  ('["git\u0003\u0002status"]', '{doubt,doubt}'),
  ('["git", 1]', '{doubt,doubt}'),
  ('[]', '{doubt,doubt}'),
  ('7', '{doubt,doubt}')
) cases (argv, expected);

select is(truth('{"type": "command", "key": "k.*", "values": ["ls *"]}', 'allow', jsonb_build_object('k', array_fill(rpad('ls', 1000, ' a'), array[members]))),
  expected, 'the members of a list share the limit: ' || members)
from (values (16, 'true'), (17, 'doubt')) cases (members, expected);

select is(truth('{"not": {"type": "command", "key": "k", "values": ["git status"]}}', action, '{"k": "git -C . status"}'), expected,
  'not swaps the readings: ' || action)
from (values ('review', 'true'), ('allow', 'false')) cases (action, expected);

select * from finish();
