-- Redirects, here-documents, folders, links and limits. No command here is ever run.
\ir ../../begin.psql
\ir ../../helpers/steps.psql
select no_plan();

select is(shell(command), steps, command) from (values
  ('echo a > b 2>>c <d', 'plain; plain w:/p/b; plain w:/p/c; plain r:/p/d'),
  ('echo a &> "b c"', 'plain; plain w:/p/b c'),
  ('echo 183 2>&1 >/dev/null 2>/dev/stderr', 'plain'),
  ('echo a >.git/hooks/pre-commit', 'plain; plain w:/p/.git/hooks/pre-commit'),
  (E'cat a \\\n  b', 'plain r:/p/a,/p/b'),
  (E'cat <<''EOF'' > a\n$(rm b) `c` ''\nEOF\ncat d', 'plain; plain; plain w:/p/a; plain r:/p/d'),
  (E'cat <<"A" |\nrm b\nA\nwc', 'plain; plain; plain'),
  (E'git commit -m "$(cat <<''EOF''\nfix(a): it''s `.claude/settings.json`\nEOF\n)"', 'runs r:/p,/p/commit; plain'),
  (E'cat "$(cat <<''EOF''\n.env\n\nEOF\n)"', 'plain r:/p/.env; plain'),
  (E'# Look at a/b.\ncat a\n  # Then\n# this\ncat b', 'plain r:/p/a; plain r:/p/b'),
  (E'cat "a\n# b\n"', E'plain r:/p/a\n# b\n'),
  ('cat a; echo "exit: $?"', 'plain r:/p/a; plain'),
  ('cat a || echo EXIT=$?', 'plain r:/p/a; plain'),
  ('cd web && ls', 'plain r:/p/web; plain r:/p/web'),
  ('cd a > b && cd .. && cat c | cat d', 'plain r:/p/a; plain w:/p/b; plain r:/p; plain r:/p/c; plain r:/p/d'),
  ('cd /p; ls', 'plain r:/p; plain r:/p'),
  ('cd && ls', 'plain r:/h; plain r:/h'),
  ('cd a; cat /p/b', 'plain r:/p/a; plain r:/p/b'),
  ('cd a; cd /q && ls', 'plain r:/p/a; plain r:/q; plain r:/q')
) cases (command, steps);

select is(shell(command), 'runs doubt', command) from (values
  (''), ('ls $A'), ('ls &'), ('ls # a'), ('if ls; then ls; fi'), ('l* a'), ('=git status'), ('export A=1'),
  (E'# a; rm b\nls'), (E'# it''s\nrm a\n# it''s\nls'), (E'ls \\\n# a\nls'), ('cat "a$?"'), ('cat a\; echo "$?"'),
  ('cat "a; echo "$?"'), ('ls $A; echo $?'), ('ls; echo > a$?'),
  ('> a'), ('ls >'), ('ls >| a'), ('ls <> a'), ('ls >& a'), ('ls 12>a'), ('ls &>a b'), ('cat a<->b'), ('cat <<< a'),
  (E'cat <<EOF\n$(rm a)\nEOF'), (E'cat <<''EOF''\na'), (E'cat <<''EOF''\nEOF a\nEOF'), (E'cat <<''A''B\nA\nAB'),
  (E'cat <<''A'' <<''B''\nA\nB'), (E'echo "<<''A'' "\nrm a\nA'), (E'echo \\<<''A''\nrm a\nA'),
  (E'cat <<''A'' "\nA\n"'), (E'echo "$(cat <<''A''\nA\nrm a)"'), (E'echo "$(cat <<''A'' | sh\na\nA\n)"'),
  (E'echo "$(cat <<''A''\n)"; rm a; "\nA\n)"'), (E'echo "$(cat <<''A''\n''\nA\n)" '')"; rm a; "''')
) cases (command);

select ok(doubted(command), command) from (values
  ('cd a; ls'), ('cd a || ls'), ('cd a && true; ls'), ('cd a && true || ls'), ('true || cd a && ls'),
  ('true | cd a && ls'), ('cd a | ls'), ('cd - && ls'), ('cd a b'), ('cd a*'), ('builtin cd a && ls'),
  ('A=1 cd a && ls'), ('pushd a && ls'), ('cd a; git status'), ('cd a; make'),
  ('ls > *'), ('ls >! a'), ('ls > =git'), ('cat < /dev/tcp/example.com/80')
) cases (command);

select is(shell(command, '{"host_links": {"/p/out": "/etc/ssl", "/p/.env": "/p/dev", "/p/top": "/"}}'), steps, command)
from (values
  ('cat out/a', 'plain r:/etc/ssl/a'),
  ('cat out/../passwd top/a', 'plain r:/etc/passwd,/a'),
  ('cat .env', 'plain r:/p/dev,/p/.env'),
  ('cat out/*', 'plain g:/etc/ssl/*'),
  ('cat o*/a', 'plain doubt'),
  ('echo > out/a', 'plain; plain w:/etc/ssl/a'),
  ('cd out && ls', 'plain r:/etc/ssl; plain r:/etc/ssl'),
  ('cd out && cd ..', 'plain r:/etc/ssl; runs doubt')
) cases (command, steps);
select is(shell('cat /p/a', '{"host_links": null}'), 'plain doubt', 'links that are unknown put every path in doubt');

select is(doubted(command), is_past, name) from (values
  ('64 steps', 'true' || repeat('; true', 63), false), ('65 steps', 'true' || repeat('; true', 64), true),
  ('65 with redirects', 'true' || repeat(' >a', 64), true),
  ('1,024 words', 'echo' || repeat(' a', 1023), false), ('1,025 words', 'echo' || repeat(' a', 1024), true),
  ('256 paths', 'cat' || repeat(' a', 256), false), ('257 paths', 'cat a; cat' || repeat(' a', 256), true),
  ('a long path', 'cat ' || repeat('a', 1024), true), ('long text', 'echo ' || repeat('a', 16380), true)
) cases (name, command, is_past);

select is(steps('Bash', '{"command": ["cat", "*", "a b"]}'), 'plain r:/p/*,/p/a b', 'an argument list has no globs');

select * from finish();
