-- All that is known of programs. One that is not here is no reader, and any of its words may be a path.
--
-- A reader's kind says what it does with the words that are not options:
--   printed    prints them, even those that look like options
--   text       takes them for names of something other than files
--   names      looks at those files' names and sizes
--   tree       does so for all that is under them
--   files      reads those files
--   shallow    reads those files, or the files directly in those folders
--   compared   does so too, through links and whether or not the files are ignored
--   unignored  reads what is under them, but for ignored files
--   tracked    reads what git tracks, and takes them for revisions or git's own globs
-- Other kinds are no readers:
--   other      is listed for its options that take mere text
--   wrapper    runs the rest of its words
--   remote     joins the rest of its words, and runs them as shell text
--   shell      runs the shell text that -c gives it
--   opaque     runs what we cannot see, or changes what later commands mean
create or replace view gateledger_private.programs (name, kind, first_word, most_words, has_no_bad_option) as
select name, kind, first_word, most_words, name in ('cat', 'head', 'tail', 'nl', 'ls', 'stat')
from (values
  -- first_word is a regex for a pattern or script that comes before the paths. most_words limits the words after it.
  -- For a wrapper, that is how many come before the command.
  ('echo, true, false', 'printed', null, null::integer),
  -- Other formats can set a variable, or do arithmetic that runs a command.
  ('printf', 'printed', '^([^%\\]|%-?[0-9]*s|%%|\\[nt])*$', null),
  ('pwd, whoami, uname', 'text', null, 0),
  ('date', 'text', '^[+]', 0),
  ('sleep, tr, basename, dirname', 'text', null, null),
  ('which, command -v', 'text', null, null),
  ('ls, stat, test, realpath, readlink', 'names', null, null),
  ('find, du, tree', 'tree', null, null),
  ('cat, head, tail, nl, wc, cut, sort, comm, cmp, od, file, shasum, sha256sum', 'files', null, null),
  ('uniq', 'files', null, 1),  -- It writes to a second.
  ('sed', 'files', '^(([0-9]+|[$])(,([+]?[0-9]+|[$]))?p(; *|$))+$', null),
  ('jq', 'files', '^(?!(.*[^.\w])?(env|ENV|import|include|modulemeta|get_\w+)\M)', null),
  ('diff', 'compared', null, null),
  ('grep, egrep, fgrep', 'shallow', '', null),  -- ugrep looks into a folder without -r.
  ('rg', 'unignored', '', null),
  ('git diff, git log, git show, git blame, git cat-file, git stash show', 'tracked', null, null),
  ('git grep', 'tracked', '', null),
  ('git status, git ls-files, git ls-tree, git check-ignore, git rev-list, git shortlog', 'names', null, null),
  ('git rev-parse, git merge-base, git describe, git show-ref, git for-each-ref', 'text', null, null),
  -- With one more word, these change something. A remote's address can hold a credential, so -v is not listed.
  ('git branch, git tag, git remote, git reflog, git stash list, git worktree list', 'text', null, 0),

  ('git commit, git merge, git stash, gh', 'other', null, null),
  ('env, sudo, doas, xargs, time, nohup, nice, setsid, stdbuf, command, builtin, exec', 'wrapper', null, 0),
  ('noglob, nocorrect, -, caffeinate, busybox', 'wrapper', null, 0),
  ('timeout, gtimeout, repeat', 'wrapper', null, 1),
  ('eval, watch', 'remote', null, 0),
  ('ssh', 'remote', null, 1),
  ('sh, bash, zsh, dash, ksh, ash', 'shell', null, 0),
  ('fish, csh, tcsh, pwsh, powershell, cmd, su, script, flock, chroot, parallel, apply_patch, applypatch',
    'opaque', null, null),
  ('source, ., pushd, popd, chdir, alias, hash, trap, set, unset, setopt, shopt, enable, read', 'opaque', null, null)
) known (names, kind, first_word, most_words), string_to_table(names, ', ') name;

comment on view gateledger_private.programs is
  'What each known program does with its words. A glob could match a file that is named like an option, so one may
  start a word only for a program that has no bad option.';

-- The options that are harmless in every common build: GNU, BSD, bfs for find, and ugrep for grep. One that takes a
-- value in one build and none in another is left out, as is one that follows links or names a file.
--   flag     takes no value, or only one after =. -0 stands for any number, as in head -20
--   joined   may have a value in the same word
--   value    takes mere text, in the same word or the next
--   next     takes mere text, in the next word only
--   end      makes all later words no options. find and test read on after it
--   pattern  takes what would be the first word
--   only     takes a glob for the files to read. It can make ugrep recurse
--   except   takes a glob for files to skip. Given first, it makes GNU grep read all others
--   all      reads all that is under a folder, ignored or not
--   tree     lists the names under a folder, and reads nothing
--   list     makes further words harmless
--   script   makes a shell run its first word
--   hides    takes a value that can change what a wrapper runs
create or replace view gateledger_private.program_options (program, role, option) as
select program, role, option
from (values
  ('printf, ls, cat, head, tail, nl, wc, sed, diff, grep, egrep, fgrep, rg', 'end', '--'),
  ('git diff, git log, git show, git blame, git grep, git status, git ls-files, git ls-tree', 'end', '--'),
  ('git check-ignore, git rev-list', 'end', '--'),
  ('pwd', 'flag', '-L -P'),
  ('uname', 'flag', '-a -m -n -p -r -s -v'),
  ('date', 'flag', '-u -R'),
  ('tr', 'flag', '-c -C -d -s'),
  ('which', 'flag', '-a'),
  ('ls', 'flag',
    '-0 -a -A -b -c -C -d -F -g -G -h -i -k -l -m -n -o -p -q -r -s -S -t -u -x --all --almost-all --color '
    '--directory --full-time --group-directories-first --human-readable'),
  ('ls', 'tree', '-R --recursive'),
  ('stat', 'flag', '-f -L -x --format --printf'),
  ('stat', 'joined', '-c'),  -- BSD's -f takes a value, so no option here may hide the next word.
  ('test', 'flag', '! -d -e -f -L -r -s -w -x -z'),
  ('readlink', 'flag', '-f -n'),
  ('find', 'flag',
    '! ( ) -a -and -o -or -not -depth -empty -executable -false -ls -print -print0 -prune -quit -readable -true '
    '-xdev'),
  ('find', 'value',
    '-name -iname -path -ipath -wholename -regex -iregex -type -maxdepth -mindepth -size -perm -user -mtime -mmin '
    '-ctime -cmin -newermt -printf'),
  ('du', 'flag', '-a -c -h -k -m -s -x --summarize --human-readable'),
  ('du', 'value', '-d --max-depth'),
  ('tree', 'flag', '-a -C -d -f -F -h -i -n -s --dirsfirst --gitignore --noreport --prune'),
  ('tree', 'next', '-I -L -P'),
  ('cat', 'flag', '-A -b -e -E -n -s -t -T -v --number'),
  ('head, tail', 'flag', '-0 -q -v'),
  ('head, tail', 'value', '-c -n --bytes --lines'),
  ('nl', 'value', '-b -n -s -v -w'),
  ('wc', 'flag', '-c -l -L -m -w --bytes --chars --lines --words'),
  ('cut', 'flag', '-s --complement'),
  ('cut', 'value', '-b -c -d -f --delimiter --fields'),
  ('sort', 'flag', '-b -d -f -g -h -M -n -r -s -u -V -z --numeric-sort --reverse --unique --version-sort'),
  ('sort', 'value', '-k -t --key'),
  ('uniq', 'flag', '-c -d -i -u --count'),
  ('comm', 'flag', '-0'),
  ('cmp', 'flag', '-l -s'),
  ('od', 'flag', '-a -b -c -v -x'),
  ('od', 'value', '-A -j -N -t'),
  ('file', 'flag', '-b -i --brief --mime --mime-type'),
  ('shasum', 'value', '-a'),
  ('sed', 'flag', '-n --quiet'),
  ('jq', 'flag',
    '-a -c -C -e -j -M -n -r -R -s -S --compact-output --exit-status --null-input --raw-input --raw-output --slurp '
    '--sort-keys --tab'),
  ('diff', 'flag', '-a -b -B -c -i -q -s -u -w -y --brief --color --side-by-side --unified'),
  ('diff', 'value', '-U'),

  ('grep, egrep, fgrep, rg, git grep', 'flag',
    '-a -c -F -H -i -l -n -o -P -q -v -w --count --files-with-matches --files-without-match --fixed-strings '
    '--ignore-case --invert-match --line-number --only-matching --quiet --word-regexp'),
  ('grep, egrep, fgrep, rg, git grep', 'value', '-A -B -C -m --after-context --before-context --max-count'),
  ('grep, egrep, fgrep, rg, git grep', 'pattern', '-e --regexp'),
  ('grep, egrep, fgrep, git grep', 'flag', '-E -G -h -I -L --color --extended-regexp'),
  ('grep, egrep, fgrep', 'flag', '-b -s -x --line-buffered --no-filename --null --with-filename'),
  ('grep, egrep, fgrep', 'value', '--exclude-dir'),
  ('grep, egrep, fgrep', 'only', '--include'),
  ('grep, egrep, fgrep', 'except', '--exclude'),
  ('grep, egrep, fgrep', 'all', '-r --recursive'),
  ('rg', 'flag',
    '-0 -I -N -p -s -S -U -x --case-sensitive --column --count-matches --heading --json --multiline '
    '--multiline-dotall --no-filename --no-heading --no-line-number --no-messages --pcre2 --smart-case --stats '
    '--trim --vimgrep --with-filename'),
  ('rg', 'value',
    '-M -r -t -T --color --context --max-columns --max-depth --max-filesize --replace --sort --type --type-not'),
  ('rg', 'only', '-g --glob'),
  ('rg', 'all', '-u -. --hidden --no-ignore --no-ignore-vcs --unrestricted'),
  ('rg', 'tree', '--files'),
  ('git grep', 'flag', '--cached --full-name --heading --name-only'),

  ('git diff, git log, git show, git stash show', 'flag',
    '-b -p -R -s -u -w -z --abbrev --binary --check --color --color-moved --color-words --compact-summary '
    '--dirstat --exit-code --find-copies --find-renames --full-index --function-context --histogram '
    '--ignore-all-space --ignore-blank-lines --ignore-space-change --minimal --name-only --name-status --no-color '
    '--no-ext-diff --no-patch --no-prefix --no-renames --no-textconv --numstat --patch --patience --quiet --raw '
    '--relative --shortstat --stat --summary --unified --word-diff'),
  ('git diff, git log, git show', 'joined', '-C -M -U'),
  ('git diff, git log, git show', 'value', '-G -S --diff-filter'),
  ('git diff', 'flag', '--cached --merge-base --staged'),
  ('git log, git show, git rev-list, git shortlog, git reflog, git stash list', 'flag',
    '-0 -i --abbrev-commit --all --all-match --ancestry-path --boundary --branches --cherry --cherry-mark '
    '--cherry-pick --count --date-order --decorate --first-parent --follow --format --full-history --graph '
    '--left-only --left-right --merges --no-decorate --no-merges --no-walk --not --oneline --parents --pretty '
    '--regexp-ignore-case --remotes --reverse --right-only --simplify-by-decoration --source --tags --topo-order'),
  ('git log, git show, git rev-list, git reflog, git stash list', 'value',
    '-n --after --author --before --committer --date --grep --max-count --since --skip --until'),
  ('git log, git rev-list', 'flag', '--max-parents --min-parents'),
  ('git shortlog', 'flag', '-e -n -s'),
  ('git shortlog', 'value', '--since --until'),
  ('git blame', 'flag', '-e -l -p -s -w --line-porcelain --porcelain'),
  ('git blame', 'value', '-L --date'),
  ('git cat-file', 'flag', '-e -p -s -t'),
  ('git status', 'flag', '-b -s -z --ahead-behind --branch --ignored --long --porcelain --short --untracked-files'),
  ('git status', 'joined', '-u'),
  ('git ls-files', 'flag',
    '-c -d -i -m -o -s -t -u -v -z --cached --deleted --directory --error-unmatch --exclude-standard --full-name '
    '--ignored --modified --others --stage --unmerged'),
  ('git ls-tree', 'flag', '-d -l -r -t -z --full-name --full-tree --long --name-only'),
  ('git check-ignore', 'flag', '-n -q -v --no-index --quiet --verbose'),
  ('git rev-parse', 'flag',
    '-q --abbrev-ref --absolute-git-dir --git-common-dir --git-dir --is-bare-repository --is-inside-work-tree '
    '--quiet --short --show-cdup --show-prefix --show-toplevel --symbolic-full-name --verify'),
  ('git merge-base', 'flag', '-a --all --fork-point --is-ancestor'),
  ('git describe', 'flag', '--abbrev --all --always --contains --dirty --exact-match --long --tags'),
  ('git show-ref', 'flag', '-q --hash --head --heads --quiet --tags --verify'),
  ('git branch, git tag, git for-each-ref', 'value', '--contains --format --merged --no-merged --points-at --sort'),
  ('git for-each-ref', 'value', '--count'),
  ('git branch', 'flag', '-a -r -v --all --no-color --remotes --show-current --verbose'),
  ('git branch, git tag', 'list', '--list'),
  ('git tag', 'list', '-l'),
  ('git worktree list', 'flag', '-v --porcelain'),

  ('git commit', 'flag', '-a -n -q -s --all --allow-empty --amend --no-edit --no-verify --quiet --signoff'),
  ('git merge', 'flag', '--no-edit --no-ff --squash'),
  ('git stash', 'flag', '-u --include-untracked'),
  ('git commit, git merge, git stash', 'value', '-m --message'),
  ('gh', 'flag', '--draft --paginate --squash'),
  ('gh', 'value', '--body --jq --json --notes --raw-field --search --title'),

  ('env', 'flag', '- -i --ignore-environment'),
  ('env', 'value', '-u --unset'),
  ('sudo', 'flag', '-E -H -n'),
  ('sudo, doas', 'value', '-u'),
  ('xargs', 'flag', '-0 -r -t --no-run-if-empty --null'),
  ('xargs', 'value', '-d -L -n -P'),
  ('xargs', 'hides', '-I'),
  ('time, command', 'flag', '-p'),
  ('nice, watch', 'value', '-n'),
  ('stdbuf', 'value', '-e -i -o'),
  ('timeout, gtimeout', 'flag', '--foreground --preserve-status'),
  ('timeout, gtimeout', 'value', '-k -s --kill-after --signal'),
  ('ssh', 'flag', '-n -q -t -T -v'),
  ('ssh', 'value', '-i -l -p'),
  ('ssh', 'hides', '-o'),
  ('sh, bash, zsh, dash, ksh, ash', 'flag', '-e -l -u -x --login --noprofile --norc'),
  ('sh, bash, zsh, dash, ksh, ash', 'script', '-c')
) known (programs, role, options),
  string_to_table(programs, ', ') program, regexp_split_to_table(options, '\s+') option;

comment on view gateledger_private.program_options is 'Each program''s known options. Any other of a reader is doubt.';

create or replace function gateledger_private.known_programs()
returns jsonb
language sql immutable
return (
  select jsonb_object_agg(replace(p.name, ' ', E'\x03'), jsonb_strip_nulls(to_jsonb(p)) || jsonb_build_object(
    'length', cardinality(string_to_array(p.name, ' ')), 'options', coalesce(o.roles, '{}')))
  from gateledger_private.programs p
  left join (
    select program, jsonb_object_agg(option, role) as roles from gateledger_private.program_options group by program
  ) o on o.program = p.name
);

comment on function gateledger_private.known_programs is
  'Both views as one constant, which a session works out once. Its keys are names, with ETX between their words.';

create or replace function gateledger_private.is_source_file(path text)
returns boolean
language sql immutable
return strpos(path, '.') > 0 and split_part(path, '.', -1) = any ('{
  astro, c, cc, cjs, clj, cpp, cs, css, cxx, dart, erl, ex, exs, fs, go, graphql, h, hpp, hs, html, java, jl, js, jsx,
  kt, less, lua, m, md, mdx, mjs, ml, mm, mts, php, proto, py, pyi, rb, rs, rst, scala, scss, sol, sql, svelte, swift,
  ts, tsx, vue, zig
}');

comment on function gateledger_private.is_source_file is
  'Whether a path or glob ends as source code or a document does. Settings, data and shell scripts often hold secrets.';

create or replace function gateledger_private.is_file_name(path text)
returns boolean
language sql immutable
return gateledger_private.is_source_file(path)
  or path like any ('{%.csv,%.json,%.lock,%.log,%.mod,%.sh,%.toml,%.txt,%.xml,%.yaml,%.yml}');

comment on function gateledger_private.is_file_name is 'Whether a path ends as folders seldom do.';

-- A key that is named under beyond takes a call out of the host's sandbox, or out of our sight, unless it is false.
create or replace view gateledger_private.host_tools (name, host, kind, main_key, folder_key, glob_key, beyond) as
values
  ('Bash', 'Claude Code, Codex', 'shell', 'command', null, null, '{
    dangerouslyDisableSandbox, sandbox_permissions, with_escalated_permissions, additional_permissions, workdir,
    environment_id, shell
  }'::text[]),
  ('Read', 'Claude Code', 'read', 'file_path', null, null, '{}'),
  ('Write', 'Claude Code', 'write', 'file_path', null, null, '{}'),
  ('Edit', 'Claude Code', 'write', 'file_path', null, null, '{}'),
  ('MultiEdit', 'Claude Code', 'write', 'file_path', null, null, '{}'),
  ('NotebookEdit', 'Claude Code', 'write', 'notebook_path', null, null, '{}'),
  ('Grep', 'Claude Code', 'search', 'pattern', 'path', 'glob', '{}'),
  ('Glob', 'Claude Code', 'glob', 'pattern', 'path', null, '{}'),
  ('apply_patch', 'Codex', 'patch', 'command', null, null, '{}'),
  ('view_image', 'Codex', 'read', 'path', null, null, '{environment_id}'),
  ('run_shell_command', 'Gemini CLI', 'shell', 'command', 'dir_path', null, '{additional_permissions, directory}'),
  ('read_file', 'Gemini CLI', 'read', 'file_path', null, null, '{absolute_path}'),
  ('read_many_files', 'Gemini CLI', 'opaque', 'include', null, null, '{}'),
  ('list_directory', 'Gemini CLI', 'read', 'dir_path', null, null, '{}'),
  ('write_file', 'Gemini CLI', 'write', 'file_path', null, null, '{}'),
  ('replace', 'Gemini CLI', 'write', 'file_path', null, null, '{}'),
  ('grep_search', 'Gemini CLI', 'search', 'pattern', 'dir_path', 'include_pattern', '{no_ignore, include}'),
  ('glob', 'Gemini CLI', 'glob', 'pattern', 'dir_path', null, '{}');

comment on view gateledger_private.host_tools is 'The hosts'' tools that run commands or touch files, and their keys.';

create or replace function gateledger_private.known_tools()
returns jsonb
language sql immutable
return (select jsonb_object_agg(name, jsonb_strip_nulls(to_jsonb(t))) from gateledger_private.host_tools t);

comment on function gateledger_private.known_tools is 'That view as one constant, which a session works out once.';
