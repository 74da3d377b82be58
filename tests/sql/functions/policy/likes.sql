\ir ../../begin.psql
\ir ../../helpers/policy.psql
select no_plan();

select gateledger.apply_policy('{"tools": {
  "*": {"standing_for": 600, "standing_scope": "project", "rules": [
    {"action": "allow", "type": "touches", "values": ["./**"]},
    {"action": "review", "type": "touches", "values": ["**/.env"]}]},
  "mcp__docs__*": {"standing_scope": "task"}, "mcp__db__*": {"standing_for": 60}}}');

create function tap.likes(payload jsonb, tool text default 'Bash') returns gateledger_private.likeness[]
language sql return (
  select gateledger_private.likes_of(gateledger_private.tables_in_force(tool), tool, whole, tap.judged(tool, whole))
  from (select '{"host_cwd": "/p", "host_root": "/p"}' || payload) p (whole)
);
-- Each like as its words, then its options in brackets or * for any.
create function tap.like_of(command text) returns text
language sql return (
  select string_agg(array_to_string(words, ' ') || case when kind = 'runner' then ' *'
    when options <> '{}' then ' [' || array_to_string(options, ' ') || ']' else '' end, ' + ')
  from unnest(tap.likes(jsonb_build_object('command', command)))
);

select is(like_of(command), expected, command) from (values
  ('go test -run X ./... 2>&1 | tail -5', 'go test *'),
  ('cd web && npm run lint -- --fix > out.txt', 'npm run lint *'),
  ('go vet ./a && go vet ./b && go build', 'go vet * + go build *'),
  ('make -j 4 check', 'make check *'),
  ('make check docs', 'make check docs *'),
  ('pnpm --filter web exec tsc --noEmit', 'pnpm exec tsc *'),
  ('uv run python3.12 -m pytest -k a', 'uv run python3.12 -m pytest *'),
  ('python tools/gen.py --all', 'python tools/gen.py *'),
  ('./scripts/check.sh fast src/a.py', './scripts/check.sh fast *'),
  ('gh pr view 12 --json title --repo a/b', 'gh pr view [--repo]'),
  ('git -C web add -A src/*.go', 'git add'),
  (E'git commit -m "$(cat <<''EOF''\nRemove a:b\nEOF\n)"', 'git commit'),
  ('git commit --amend', 'git commit [--amend]'),
  ('git reset a', 'git reset'),
  ('git fetch origin main', 'git fetch origin'),
  ('git fetch origin a:b', 'git fetch origin a:b'),
  ('git checkout main', 'git checkout main'),
  ('gh api https://other.test/a', 'gh api https://other.test/a'),
  ('curl -s https://example.com/a', 'curl https://example.com'),
  ('npm install left-pad', 'npm install left-pad'),
  ('tracker show 12 --long docs/a.md', 'tracker show [--long]'),
  ('tracker --query "select 1" other.test/a', 'tracker --query select 1 other.test/a [--query]'),
  ('tracker sync --dry-run', 'tracker sync --dry-run')
) cases (command, expected);

select is(like_of(command), null, 'none for ' || command) from unnest(array[
  'ls', 'bash a.sh', 'sh -c "go test"', 'env go test', 'A=1 go test', 'timeout 5 go test', 'xargs go test',
  'python', 'python -c "print(1)"', 'python3 -', 'node -e 1', 'bun -e 1', 'deno eval 1', '.venv/bin/python -c 1',
  E'python a.py <<''EOF''\n1\nEOF', 'echo 1 | tracker', 'tracker < a.txt', 'uv run python -c 1', 'uv run bash',
  'uv run sed -i s/a/b/ a', 'uv --quiet run python', 'npx -c ls', 'yarn node -e 1', 'perl -pi -e 1 a', 'awk 1 a',
  'rm a', 'RM a', 'npx rimraf a', 'pnpm exec rm a', 'git rm a', 'git clean -n', 'git reset --hard', 'git stash drop',
  'git checkout .', 'git checkout -- a', 'git checkout a.py', 'git branch -D a', 'git add -f .', 'git add *',
  'git push', 'git -C web push', 'git rebase -x ls', 'git config a b', 'npm publish', 'npm run deploy:prod',
  'make check deploy', 'cargo publish', './deploy.sh', 'gh pr merge 1', 'gh api -X DELETE a', 'gh api a -f b=c',
  'gh pr view --jq env.A', 'curl -d a https://example.com', 'docker run a', 'psql -c "select 1"', 'tracker delete 1',
  'tracker sync --force', 'tracker with sh', 'npm run --unknown a b', 'go test $A', 'go test .env', 'go test ../q',
  'cd /q && go test', 'go test > /q/a', 'go test && git push', 'sed -i s/a/b/ a', '/usr/bin/make'
]) command;

select is(like_of(command), null, 'none, in any language, for ' || command) from unnest(array[
  'bash.exe a.sh', 'zsh-5.9 a.sh', 'ksh93 a.sh', 'powershell.exe a', 'xonsh', 'make sh', './bin/with-env bash',
  'deno', 'scala', 'jshell', 'swift -e 1', 'guile -c 1', 'python -m code', 'rails c', 'bin/rails runner A.b',
  'python manage.py dbshell', 'mix run -e "IO.puts(1)"', 'unheard -e "print(1)"', 'unheard "--command=a b"',
  'xvfb-run tests/a.sh', 'taskset 1 ./a', 'pixi run python -c 1', 'rustup run stable ./a', 'unheard run ./a',
  'unheard sudo ./a', 'unheard node_modules/.bin/rimraf src/', 'unheard git reset --hard', 'git difftool -x ./a',
  'npm un a', 'npm r a', 'pnpm un a', 'apt-get autoremove', 'rake db:reset', 'python manage.py flush',
  'php artisan migrate:fresh', 'git read-tree -u a', 'git checkout -b a -f', 'python tools/a.py --delete-all',
  'npm pub', 'cargo yank', 'gradle publishToSonatype', 'sbt core/publishSigned', 'npm run deployProd', 'npm run pushAll',
  'make redeploy', 'make check ./deploy', 'nx run-many --target=deploy', 'tox -edeploy', 'goreleaser', 'svn commit',
  'glab mr merge 1', 'docker build -o type=registry .', 'wget --post-file=a/b https://example.com',
  'curl --dat a https://example.com'
]) command;

select is(gateledger_private.like_covers(
  (likes(jsonb_build_object('command', granted)))[1], (likes(jsonb_build_object('command', later)))[1]
), covers, format('%s %s %s', granted, case when covers then 'covers' else 'does not cover' end, later))
from (values
  ('make check', 'make -j 4 -k check', true), ('cargo run', 'cargo run --release', true),
  ('unheard show 1 a/b', 'unheard show 2 a/c', true),
  ('make check', 'make check ./docs', false), ('make check', 'make check docs.py', false),
  ('sbt test', 'sbt test core/clean', false), ('unheard ./a', 'unheard ./b', false),
  ('unheard 5 ./a', 'unheard 5 ./b', false), ('unheard -n 5 --to x ./a', 'unheard -n 5 --to x ./b', false),
  ('python tools/a.py --dry-run', 'python tools/a.py', false), ('unheard sync --simulate', 'unheard sync', false)
) cases (granted, later, covers);

select ok((likes(jsonb_build_object('command', command)))[1].runs_code, 'the page says that any code can run: ' || command)
from unnest(array['python -m unheard', 'npx unheard', 'racket src/a.rkt', 'deno a.ts']) command;

select is(likes('{"command": "go test", "dangerouslyDisableSandbox": true}'), null, 'nor outside the sandbox');
select is(likes('{"command": "go test", "host_home": "/p"}'), null, 'nor where there is no project');

select is((likes('{"url": "https://Docs.example.com/a?b"}', 'WebFetch'))[1].words, '{docs.example.com}', 'a fetch''s is its host');
select is(likes('{"url": "https://example.com@other.test/"}', 'WebFetch'), null, 'if that is plain');
select is(likes('{"sql": "select 1"}', 'mcp__db__query'), null, 'a table for every tool does not widen another tool');
select is((likes('{}', 'mcp__docs__search'))[1].kind, 'tool', 'a table of its own does');

select * from finish();
