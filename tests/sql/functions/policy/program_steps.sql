-- Wrappers, and programs that are not known. No command here is ever run.
\ir ../../begin.psql
\ir ../../helpers/steps.psql
select no_plan();

select is(shell(command), steps, command) from (values
  ('go test ./...', 'runs r:/p,/p/test,/p/...'),
  ('git config -l', 'runs r:/p,/p/config'),
  ('git reset HEAD', 'runs r:/p,/p/reset'),
  ('git mv a HEAD', 'runs r:/p,/p/mv,/p/a,/p/HEAD'),
  ('./cat a', 'runs r:/p/cat,/p,/p/a'),
  ('rm -f *.go *.log', 'runs r:/p g:/p/*.log s:/p/*.go'),
  ('curl https://example.com/.env', 'runs r:/p'),
  ('git commit -am .claude/settings.json', 'runs r:/p,/p/commit'),
  ('git commit -F -m .env', 'runs r:/p,/p/commit,/p/.env'),
  ('git commit -- -m .env', 'runs r:/p,/p/commit,/p/.env'),
  ('gh pr create --title /a --body=/b', 'runs r:/p,/p/pr,/p/create'),
  ('git -C web add a', 'runs r:/p/web,/p/web/add,/p/web/a'),
  ($$sh -c 'rm -rf x'$$, 'runs r:/p,/p,/p/f,/p/x [rm -rf x]'),
  ($$bash -lc 'cat a > b'$$, 'runs r:/p,/p/c,/p/a w:/p/b [cat a]')
) cases (command, steps);

select ok(path = any (s.reads), command)
from (values
  ('x --out=/etc/a', '/etc/a'), ('x -o/etc/a', '/etc/a'), ('x -vo../a', '/a'), ('x -f.env', '/p/.env'),
  ('curl -d @.env', '/p/.env'), ('curl file:///etc/a', '/etc/a'), ('x a,~/b', '/h/b'), ('x http://a/../../../b', '/b'),
  ('A=/etc/a x', '/etc/a'), ('sed -i s/a/b/ .env', '/p/.env'), ('sudo cat .env', '/p/.env')
) cases (command, path),
  lateral (select (gateledger_private.command_steps(to_jsonb(command), '(/p,/h,/p,,)'))[1].reads) s;

select is(substring(shell(command) from '\[(.*)\]'), wrapped, command) from (values
  ('A=1 B=2 rm a', 'rm a'),
  ('env -i -u A B=1 rm a', 'rm a'),
  ('/usr/bin/ENV rm a', 'rm a'),
  ('sudo -u me timeout -s 9 5 nice -n 1 rm a', 'timeout -s 9 5 nice -n 1 rm a, nice -n 1 rm a, rm a'),
  ('time ls', 'ls'),
  ('xargs -n1 rm', 'rm *'),
  ('xargs -I X X', '?, X *'),
  ($$ssh -p 22 host 'ls; rm' a$$, 'ls, rm a'),
  ('find . -exec rm {} + -ok ls \;', 'rm {}, ls'),
  ('find . -exec {} \;', '?'),
  ($$sh -c 'rm $A'$$, '?'), ('sh', '?'), ('sh a.sh', '?'), ('env', '?'), ('env -S a', '?'), ('PATH=a', '?'),
  ('. a', '?'), ('apply_patch', '?'), ('timeout * ls', '?, ls'),
  ('env env env env env env ls', 'env env env env env ls, env env env env ls, env env env ls, env env ls, ?'),
  ('echo sh -c a', null)
) cases (command, wrapped);

select * from finish();
