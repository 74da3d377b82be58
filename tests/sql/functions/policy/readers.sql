-- What the known readers read. No command here is ever run.
\ir ../../begin.psql
\ir ../../helpers/steps.psql
select no_plan();

select is(shell(command), steps, command) from (values
  ('git status && git log --oneline -5 | head -3', 'plain r:/p; plain r:/p s:/p/**; plain'),
  ('cat certs/x.pem', 'plain r:/p/certs/x.pem'),
  ('cat /p/a ../b ~/c - /dev/null', 'plain r:/p/a,/b,/h/c'),
  ('nl -ba a', 'plain r:/p/a'),
  ('sed -n 1,9p a', 'plain r:/p/a'),
  ($$sed -n '1p;5,$p' a$$, 'plain r:/p/a'),
  ('head -n 5 a', 'plain r:/p/a'),
  ('head a -n /etc/passwd', 'plain r:/p/a,/p/-n,/etc/passwd'),
  ('cat *', 'plain g:/p/*'),
  ('cat src/*.go .en? a[bc]d', 'plain g:/p/.en*,/p/a*d s:/p/src/*.go'),
  ('ls', 'plain r:/p'),
  ('ls *', 'plain s:/p/*'),
  ('ls -R a', 'plain r:/p/a s:/p/a/**'),
  ('echo -n /etc/passwd --x /etc/*', 'plain s:/etc/*'),
  ($$printf '%s\n' '--- a ---'$$, 'plain'),
  ($$find src -name '*.py' -o \( -mtime -1 \)$$, 'plain r:/p/src s:/p/src/**'),
  ('find -name a /etc', 'plain r:/etc s:/etc/**'),
  ('tree -L 2', 'plain r:/p s:/p/**'),
  ('jq -r .env.name a.json', 'plain r:/p/a.json'),
  ('command -v curl', 'plain'),

  ('grep "/api/users" src/a.py', 'plain r:/p/src/a.py'),
  ('grep curl notes.md', 'plain r:/p/notes.md'),
  ('grep a.py -e x b.py', 'plain r:/p/a.py,/p/b.py'),
  ('grep KEY .', 'plain r:/p g:/p/*'),
  ('grep -rn KEY .', 'plain r:/p g:/p/**'),
  ('grep -rnA3 KEY', 'plain r:/p g:/p/**'),
  ('grep -r --include=*.{go,json} x .', 'plain r:/p g:/p/**/*.json s:/p/**/*.go'),
  ('grep -r --exclude=a --include=*.go x .', 'plain r:/p g:/p/** s:/p/**/*.go'),
  ($$grep -r --include='!*.go' x$$, 'plain r:/p g:/p/**'),
  ('grep -r x a.json', 'plain r:/p/a.json s:/p/a.json/**'),
  ($$grep --include='a/*' x$$, 'plain r:/p g:/p/**'),
  ('diff a b.txt', 'plain r:/p/a,/p/b.txt g:/p/a/* s:/p/b.txt/*'),
  ('stat -f -c /etc', 'plain r:/etc'),
  ('rg -uu --color never a.py', 'plain r:/p g:/p/**'),
  ('rg x', 'plain r:/p s:/p/**'),
  ('rg x .env', 'plain r:/p/.env s:/p/.env/**'),
  ('rg -uu KEY', 'plain r:/p g:/p/**'),
  ($$rg -g '!dist' x$$, 'plain r:/p s:/p/**'),
  ('rg -g .env x', 'plain r:/p g:/p/**/.env'),
  ('rg -g=.env x', 'plain r:/p g:/p/**'),
  ('rg --files -uu src', 'plain r:/p/src s:/p/src/**'),
  ('rg -- --pre a', 'plain r:/p/a s:/p/a/**'),

  ('git -C web log', 'plain r:/p/web s:/p/**'),
  ('git -C .. -C q --no-pager log -p', 'plain r:/q s:/q/**'),
  ('git show HEAD:secrets.yml', 'plain r:/p,/p/secrets.yml,/p/HEAD:secrets.yml s:/p/**'),
  ('git -C a show :b', 'plain r:/p/a,/p/a/b,/p/b,/p/a/:b s:/p/**'),
  ($$git diff -- '*.pem' ':!a' 'src/*.go'$$, 'plain r:/p g:/p/**/*.pem s:/p/**,/p/src/**/*.go'),
  ('git diff /etc/passwd a', 'plain r:/p,/etc/passwd,/p/a,/etc/passwd,/p/a g:/etc/passwd/**,/p/a/** s:/p/**'),
  ('git diff --diff-filter M main a', 'plain r:/p,/p/main,/p/a s:/p/**'),
  ('git grep -n /etc -- .env', 'plain r:/p,/p/.env s:/p/**'),
  ('git stash show -p stash@{0}', 'plain r:/p,/p/stash@{0} s:/p/**'),
  ($$git branch --list 'a*'$$, 'plain r:/p')
) cases (command, steps);

select alike(shell(command), 'runs doubt%', command) from (values
  ('ls -a-x'), ('find . -rm'), ('find . -delete'), ('find -- . -delete'), ('find -L .'), ('find . -name *'), ('find *'),
  ('grep --from=-'), ('grep -f a b'), ('grep -R x'), ('grep --context . .env'), ('grep --filter=a:b x'), ('grep * a'),
  ('rg --pre=a x'), ('rg x *.go'), ('rg -z x'), ('rg -e{a,} -e --pre=b'), ('rg -L x'),
  ('wc --files0-from=x'), ('sort -o a'), ('sort -ro a'), ('sort --compress-program=a'), ('uniq a b'), ('uniq a -c'),
  ('uniq a*'), ('tree -o a'), ('tree -Io a b'), ('diff -r a b'), ('file -C'), ('date 0101'), ('tail -f a'),
  ('sed -i s/a/b/ a'), ('sed -n 1p a -i'), ($$sed -n '1p;w b' a$$), ('sed 1e a'),
  ('jq -n env'), ($$jq -n '$ENV.A'$$), ($$jq -n '"\(env)"'$$), ($$jq 'import "a" as $a; .'$$), ('jq -f a'),
  ('printf -v PATH a'), ('printf %n PATH'), ('printf %d a'), ('test -v a'), ('test -- -a -v a'),
  ('git remote -v'), ('git remote get-url origin'), ('git branch a'), ('git branch --list -D a'), ('git tag a'),
  ('git reflog expire'), ('git log --output=a'), ('git log --out{put,}=a'), ('git diff --ext-diff'),
  ('git diff --no-index a b'), ('git diff -S --no-index a b'), ('git grep -O x'), ('git grep --untracked x'),
  ('git blame --contents a b'), ('git -c core.pager=a log'), ('git --git-dir=a log')
) cases (command);

select alike(shell(command), 'plain doubt%', command) from (values
  ('cat =git'), ('cat ^a'), ('cat ~root/a'), ($$cat '~/a'$$), ('cat {a,/etc/passwd}'), ('cat */../../a'), ('cat .*/a'),
  ('cat ***/a'), ('git show :/a'), ('git diff -- {/etc,a}/pass*'), ('git diff -- .*/a')
) cases (command);

select is(
  (gateledger_private.command_steps('"grep --from=- a"'))[1].doubt,
  'grep has an option that is not known to be harmless: --from', 'doubt names its cause');
select is_empty($$
  select doubt from unnest(array[
    'cat ~hush42', 'cat {hush42,a}', 'grep -dhush42', 'grep --from=hush42', 'grep -A --hush42', 'sed s/hush42//',
    'wc *hush42', 'git -chush42 log', 'git show a:b:hush42', 'curl -u a:~hush42'
  ]) command, unnest(gateledger_private.command_steps(to_jsonb(command)))
  where doubt is null or doubt like '%hush%'
$$, 'doubt quotes no value, since a piece of a secret would escape redaction');

select is(shell(command, '{"host_cwd": "/p/a.py"}'), 'plain r:/p/a.py g:/p/a.py/**', 'a folder named like a file: ' || command)
from unnest(array['grep -r x', 'grep -r x /p/a.py']) command;
select is(shell(command, '{"host_repositories": ["/p/a"]}'), steps, 'outside a repository: ' || command) from (values
  ('rg x', 'plain r:/p g:/p/**'),
  ('rg x a ab c.py', 'plain r:/p/a,/p/ab,/p/c.py g:/p/ab/** s:/p/a/**,/p/c.py/**'),
  ('grep x b c.txt', 'plain r:/p/b,/p/c.txt g:/p/b/* s:/p/c.txt/*'),
  ('git diff b c', 'plain r:/p,/p/b,/p/c,/p/b,/p/c g:/p/b/**,/p/c/** s:/p/**'),
  ('find .', 'plain r:/p s:/p/**')
) cases (command, steps);

select is_empty($$
  select program, option from gateledger_private.program_options
  group by program, option having count(*) > 1 or program not in (select name from gateledger_private.programs)
$$, 'each option has one role, for a program that is listed');

select * from finish();
