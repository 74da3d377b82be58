-- The hosts' tools. No command here is ever run.
\ir ../../begin.psql
\ir ../../helpers/steps.psql
select no_plan();

select is(steps(tool, payload::jsonb), steps, tool || ' ' || payload) from (values
  ('Read', '{"file_path": "/p/a/../b"}', 'plain r:/p/b'),
  ('Read', '{"file_path": "~/a"}', 'plain r:/h/a'),
  ('Read', '{"file_path": "id_rsa", "host_cwd": "/h/.ssh"}', 'plain r:/h/.ssh/id_rsa'),
  ('Read', '{"file_path": "l/a", "host_links": {"/p/l": "/etc"}}', 'plain r:/etc/a'),
  ('Read', '{"file_path": "l/../a", "host_links": {"/p/l": "/p/b/c"}}', 'plain doubt'),
  ('Read', '{"file_path": "a", "host_cwd": null}', 'plain doubt'),
  ('Read', '{"file_path": ".env\u00a0"}', 'plain doubt'),
  ('Read', '{"file_path": "C:\\a"}', 'plain doubt'),
  ('Read', '{"file_path": "a", "File_Path": ".env"}', 'plain r:/p/a; runs doubt'),
  ('Read', '{"file_path": 1}', 'runs doubt'),
  ('Read', '{}', 'runs doubt'),
  ('Write', '{"file_path": ".codex/rules", "content": "cat /etc/passwd"}', 'plain w:/p/.codex/rules'),
  ('NotebookEdit', '{"notebook_path": "a"}', 'plain w:/p/a'),
  ('Grep', '{"pattern": "/a"}', 'plain r:/p s:/p/**'),
  ('Grep', '{"pattern": "a", "path": "certs/x.pem"}', 'plain r:/p/certs/x.pem s:/p/certs/x.pem/**'),
  ('Grep', '{"pattern": "a", "glob": "*.env*"}', 'plain r:/p g:/p/**'),
  ('Grep', '{"pattern": "a", "glob": "src/**/*.{ts,tsx}"}', 'plain r:/p s:/p/**/*.ts,/p/**/*.tsx'),
  ('Grep', '{"pattern": "a", "glob": ".env *.go"}', 'plain r:/p g:/p/**'),
  ('Grep', '{"pattern": "a", "glob": "!a,.env"}', 'plain r:/p g:/p/**'),
  ('Grep', '{"pattern": "a", "path": ["/etc"]}', 'plain r:/p/["/etc"] s:/p/["/etc"]/**; runs doubt'),
  ('Glob', '{"pattern": "src/**/*"}', 'plain r:/p/src s:/p/src/**'),
  ('Glob', '{"pattern": "/etc/*"}', 'plain r:/etc s:/etc/**'),
  ('Glob', '{"pattern": "{a,/etc}/*"}', 'runs doubt'),
  ('Bash', '{"command": "ls", "dangerouslyDisableSandbox": true}', 'plain r:/p; runs doubt'),
  ('Bash', '{"command": "ls", "dangerouslyDisableSandbox": false}', 'plain r:/p'),
  ('Bash', '{"command": "ls", "sandbox_permissions": "require_escalated"}', 'plain r:/p; runs doubt'),
  ('Bash', '{"command": "ls", "workdir": "/etc"}', 'plain r:/p; runs doubt'),
  ('Bash', '{"command": "ls", "host_cwd": "/h"}', 'plain r:/h'),
  ('view_image', '{"path": "a.png"}', 'plain r:/p/a.png'),
  ('read_file', '{"file_path": "@.env"}', 'plain r:/p/.env,/p/@.env'),
  ('read_file', '{"file_path": "%2eenv"}', 'plain doubt'),
  ('run_shell_command', '{"command": "ls", "dir_path": ".."}', 'plain r:; plain r:'),
  ('grep_search', '{"pattern": "a", "no_ignore": true}', 'plain r:/p s:/p/**; runs doubt'),
  ('read_many_files', '{"include": ["*"]}', 'runs doubt'),
  ('mcp__files__read', '{"file_path": "a"}', null)
) cases (tool, payload, steps);

select is(steps('apply_patch', jsonb_build_object('command', E'*** Begin Patch\n' || body || E'\n*** End Patch')), steps, name)
from (values
  ('contents are only text', E'*** Add File: a\n+*** Add File: .claude/settings.json', 'plain w:/p/a'),
  ('a move', E'*** Update File: a\n*** Move to: ../b\n@@\n-a\n+b\n*** End of File', 'plain w:/p/a; plain w:/b'),
  ('an indented heading', E'*** Delete File: a\r\n\u00a0 *** Add File: b', 'plain w:/p/a; plain w:/p/b'),
  ('an unknown heading', E' *** Environment ID: a\n*** Add File: b', 'runs doubt; plain w:/p/b'),
  ('no file', '', 'runs doubt'),
  ('too many files', repeat(E'*** Delete File: a\n', 65), 'runs doubt')
) cases (name, body, steps);

select * from finish();
