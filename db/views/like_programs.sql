-- What is known of programs, for working out a command's like. programs.sql says how their words are read.
--
-- A command has the kind of the longest name here that it starts with:
--   runner     runs the project's code. What follows its name may be anything
--   tasks      runs the project's code, with any options. Its other words are in the like, but for paths and numbers
--   targets    does so too, but a path is a target, and so in the like
--   installer  runs the project's code, and all its words are in the like
--   command    takes any names and text, but no other address
--   fetcher    has all its words in the like, but only the host of a URL
--   exact      has all its words in the like
--   launcher   runs the program that follows, which is judged in turn
--   scripts    does so too, and one that is not listed is the project's own
--   never      has no like
-- A program that is not listed has all its words in the like, but for the paths and numbers after the first that is no
-- number, which may be what it runs. Only the first three kinds may take an option that the approved call did not have,
-- and that is not listed below.
create or replace view gateledger_private.like_programs (name, kind, more_words, unless) as
select name, kind, more_words, unless
from (values
  -- more_words is how many words after the name are in the like. A word that matches unless leaves the call with none.
  ('pytest, unittest, mypy, pyright, ruff, black, isort, flake8, pylint, jest, vitest, mocha, ava, tsc, vue-tsc, eslint,
    prettier, stylelint, oxlint, biome check, biome lint, biome format, biome ci, playwright test, cypress run, rspec,
    rubocop, phpunit, pest, phpstan, ctest, gofmt, goimports, gotestsum, staticcheck, golangci-lint run, rustfmt,
    shellcheck, swiftlint, clang-format, clang-tidy, pre-commit run, go test, go build, go vet, go fmt, go generate,
    go list, go doc, cargo test, cargo build, cargo check, cargo clippy, cargo fmt, cargo bench, cargo doc,
    cargo nextest, npm test, pnpm test, yarn test, bun test, deno test, deno check, deno lint, deno fmt, node --test,
    dotnet test, dotnet build, dotnet format, swift test, swift build, mix test, mix compile, mix format, rails test,
    flutter test, flutter analyze, dart test, dart analyze, dart format, zig test, bazel test, bazel build, cabal test,
    cabal build, stack test, stack build, forge test, forge build', 'runner', 0, null::text),
  ('npm run, npm run-script, deno task', 'runner', 1, null),
  ('go run, deno run, dart run, bazel run, cabal run, stack run, zig run', 'tasks', 1, null),
  ('tox, nox, mix, xcodebuild, cargo run, dotnet run, swift run, npm start, composer test, vite, next, astro, webpack',
    'tasks', 0, null),
  ('make, gmake, just, task, mise run, rake, gradle, gradlew, mvn, mvnw, sbt, ninja, meson, turbo, nx, lein,
    cmake --build, zig build', 'targets', 0, null),
  ('npm install, npm i, npm ci, pnpm install, pnpm i, pnpm add, yarn install, yarn add, bun install, bun i, bun add,
    pip install, uv sync, uv add, uv pip, poetry install, bundle install, composer install, cargo install, go install,
    docker build, docker compose up, docker compose build, docker-compose up, docker-compose build, gcc, g++, cc, clang,
    rustc, javac', 'installer', 0, 'type=registry'),
  ('npx, bunx, bun x, uvx, npm exec, pnpm exec, pnpm dlx, yarn exec, yarn dlx, uv run, poetry run, pipenv run, pdm run,
    hatch run, pixi run, rye run, pipx run, conda run, bundle exec, python -m, py -m, coverage run -m, go tool',
    'launcher', 0, null),
  ('python, py, pypy, node, tsx, ts-node, ruby, perl, php, lua, rscript, julia, elixir, java, java -jar, coverage run,
    bun, bun run, pnpm, pnpm run, yarn, yarn run, deno, nodejs, babel-node, vite-node, jiti, zx, qjs, pythonw, jython,
    jruby, luajit, raku, tclsh, swift, scala, kotlin, groovy, clj, clojure, bb, guile, racket, sbcl, ocaml, runghc,
    runhaskell, escript, octave', 'scripts', 0, null),

  ('mkdir, touch, pgrep, lsof, df, git commit, git merge, git cherry-pick, git revert, git worktree add,
    git stash push, docker ps, docker images, docker logs, docker compose ps, docker compose logs',
    'command', 0, null),
  ('git add, git switch, git checkout -b', 'command', 0, '^(-\w*f|--d)'),
  ('git reset', 'command', 0, '^--(h|me|k)'),
  ('git rebase', 'command', 0, '^(-\w*[xi]|--(ex|i))'),
  ('git fetch, git pull, git ls-remote', 'command', 1, '^(--(upl|exec)|[+])'),
  -- gh's jq can read the environment.
  ('gh pr view, gh pr list, gh pr diff, gh pr checks, gh pr status, gh issue view, gh issue list, gh issue status,
    gh run view, gh run list, gh run watch, gh repo view, gh repo list, gh release view, gh release list,
    gh workflow view, gh workflow list, gh label list, gh search', 'command', 0, '(env|ENV)\M'),
  ('gh api', 'command', 0, '(env|ENV)\M|^(-\w*[XfF]|--(method|field|raw-field|input|hostname|verbose))'),
  ('curl', 'fetcher', 0, '^(-\w*[dFTXKOJ]|--(da|fo|up|req|js|conf|remote|va|exp))|@'),
  ('git, git stash, git worktree, gh pr checkout, go, cargo, uv, mise, dotnet, cp, mv, chmod, open, ps',
    'exact', 0, null),
  -- npm takes any start of a subcommand for the whole.
  ('npm', 'exact', 0, '^(pu|un|r$|rem|exe|explo|dep|dist|ow|acc|tok|c$|conf|se?t$)'),
  ('git checkout', 'exact', 0, '^(--?$|-\w*[fBp]|--(ours|theirs)|[.])|[.][[:alpha:]]+$'),

  -- These remove or publish, write files that they do not name, run text or another program, or print secrets.
  ('rm, rmdir, unlink, shred, trash, rimraf, del, truncate, dd, kill, pkill, killall, shutdown, reboot, umount, git rm,
    git clean, git restore, git push, git send-email, git stash clear, git gc, git update-ref, git filter-branch,
    git filter-repo, git config, git credential, git apply, git am, git bisect, git submodule, gh, gh pr, gh issue,
    gh run, gh repo, gh release, gh workflow, gh label, docker, docker compose, docker-compose, podman, kubectl, helm,
    terraform, tofu, pulumi, ansible, ansible-playbook, aws, gcloud, az, vercel, netlify, wrangler, fly, flyctl, heroku,
    twine, scp, sftp, rsync, ftp, nc, ncat, socat, telnet, ngrok, mail, sendmail, ln, tar, unzip, patch, crontab, at,
    launchctl, systemctl, awk, gawk, mawk, ed, ex, vi, vim, nvim, emacs, expect, osascript, irb, ipython, pdb, timeit,
    r, ghci, iex, nu, psql, mysql, mariadb, sqlite, duckdb, mongo, mongosh, redis-cli, tmux, screen, strace, ltrace,
    gdb, lldb, valgrind, perf, hyperfine, entr, watchexec, nodemon, concurrently, cross-env, dotenv, direnv, npm x,
    mise x, claude, codex, gemini, printenv, security, pass, op, gpg', 'never', 0, null),
  ('srm, trash-put, del-cli, wipefs, pnpm un, git read-tree, git checkout-index, git repack, git svn, git review,
    svn, cvs, glab, hub, np, surge, gh-pages, fastlane, firebase, supabase, railway, serverless, sls, cdk, sam, kamal,
    doctl, oc, gsutil, rclone, s3cmd, lftp, nerdctl, buildah, skopeo, crane, oras, wget, http, https, xh, xonsh, elvish,
    mksh, yash, rbash, wsl, jshell, erl, utop, pry, bpython, ptpython, code, runpy, asyncio, cprofile, dotnet fsi,
    dotnet script, rails c, rails d, rails db, rails r, rails runner, git difftool, git mergetool, git hook,
    git for-each-repo, ionice, taskset, chrt, numactl, unshare, nsenter, runuser, pkexec, gosu, sshpass, mosh, bwrap,
    firejail, sandbox-exec, fakeroot, xvfb-run, xcrun, arch, unbuffer, chronic, proxychains, torsocks, env-cmd, doppler,
    shx, corepack, npm-run-all, run-s, run-p', 'never', 0, null)
) known (names, kind, more_words, unless), regexp_split_to_table(names, ',\s+') name;

comment on view gateledger_private.like_programs is
  'Which of a command''s words make its like. Each name that a longer one goes through is listed too, or is a program.';

--   flag   is harmless, and takes no value
--   value  is harmless, and takes one
-- A program's own may also stand before its subcommand.
create or replace view gateledger_private.like_options (name, role, option) as
select name, role, option
from (values
  ('git', 'flag', '--no-pager -P --no-optional-locks'),
  ('git', 'value', '-C'),
  ('npm, pnpm, yarn, bun, npm run, pnpm run, yarn run, bun run', 'flag', '-s --silent --if-present --workspaces'),
  ('npm, npm run', 'value', '-w --workspace --prefix'),
  ('pnpm, bun, pnpm run, bun run', 'value', '-F --filter --dir --cwd'),
  ('pnpm', 'flag', '-r -w --recursive'),
  ('pnpm', 'value', '-C'),
  ('yarn', 'value', '--cwd'),
  ('npx, npm exec', 'flag', '-- --no-install'),
  ('uv run', 'flag', '-q --frozen --locked --no-sync --all-extras'),
  ('uv run', 'value', '--extra --group --package'),
  ('python', 'flag', '-B -u'),
  ('cargo run', 'flag', '--release'),
  ('mkdir', 'flag', '-p -v'),
  ('git add', 'flag', '-- -A -N -u -v --all --update'),
  ('git commit', 'flag', '-- -a -q -s --all --allow-empty --no-edit --quiet --signoff'),
  ('git commit, git merge, git stash push', 'value', '-m --message'),
  ('git commit', 'value', '-am'),
  ('git merge, git pull, git cherry-pick, git revert', 'flag', '-q --ff-only --no-edit --no-ff --quiet'),
  ('git fetch, git ls-remote', 'flag', '-q --all --heads --quiet --tags'),
  ('gh pr view, gh pr list, gh pr checks, gh issue view, gh issue list, gh run view, gh run list, gh repo view, gh api',
    'value', '-L -q --jq --json --limit --state'),
  ('gh pr view, gh issue view, gh run view, gh api', 'flag', '--comments --log --log-failed --paginate'),
  ('curl', 'flag', '-f -i -I -s -S -sS -fsS --fail --head --silent')
) known (names, role, options), string_to_table(names, ', ') name, string_to_table(options, ' ') option;

comment on view gateledger_private.like_options is 'The options that any call of a like may have.';

create or replace function gateledger_private.known_likes()
returns jsonb
language sql immutable
return (
  select jsonb_object_agg(p.name, jsonb_strip_nulls(to_jsonb(p) || jsonb_build_object('options', (
    select jsonb_object_agg(o.option, o.role) from gateledger_private.like_options o where o.name = p.name))))
  from gateledger_private.like_programs p
);

comment on function gateledger_private.known_likes is 'Both views as one constant, which a session works out once.';

create or replace function gateledger_private.is_grave(word text)
returns boolean
language sql immutable
return lower(word collate "C") like any ('{
  %delete%, %remove%, %destroy%, %uninstall%, %publish%, %deploy%, %upload%, %releaser%, %dbshell%
}') or regexp_split_to_array(lower(regexp_replace(word collate "C", '([a-z])([A-Z])', '\1 \2', 'g')), '[^a-z]+') && '{
  del, rm, rmi, unlink, drop, prune, purge, wipe, erase, nuke, truncate, flush, fresh, reset, rollback, teardown, kill,
  terminate, revoke, force, hard, push, release, ship, send, submit, promote, yank, exec, eval, repl, shell, console,
  tinker
}';

comment on function gateledger_private.is_grave is
  'Whether a subcommand, script or option is named for removing, publishing, or running whatever it is given.';
