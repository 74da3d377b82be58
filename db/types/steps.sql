create type gateledger_private.step as (
  text text,
  command text,
  wrapped text[],
  is_plain boolean,
  reads text[],
  globs text[],
  searches text[],
  writes text[],
  doubt text
);

comment on type gateledger_private.step is
  'One thing that a call does. Paths are absolute and real, the file system''s root is blank, and no paths is null.';
comment on column gateledger_private.step.text is 'What a person is shown.';
comment on column gateledger_private.step.command is
  'The simple command, in the form that shell.sql explains. Null for a redirect, a here-document or a file tool.';
comment on column gateledger_private.step.wrapped is
  'What a wrapper would run, in that form and at any depth. A member is null when it cannot be read.';
comment on column gateledger_private.step.is_plain is
  'Whether its paths are all that it does. If not, it may also write what it is said to read.';
comment on column gateledger_private.step.globs is
  'What it could read, secrets too. * stands within a segment, and ** for any number of them.';
comment on column gateledger_private.step.searches is
  'Likewise, for what holds no secret that it does not name: source files, files that are not ignored, or mere names.';
comment on column gateledger_private.step.doubt is 'Why it may have more paths than these, or null.';

create type gateledger_private.site as (
  folder text,
  home text,
  root text,
  links jsonb,
  repositories text[]
);

comment on type gateledger_private.site is
  'Where a step runs: its folder, the user''s home and the project''s root. Each is a real path, or null if unknown.';
comment on column gateledger_private.site.links is
  'Each symbolic link on the way, with where it leads. Null when there are none, and JSON''s null when unknown.';
comment on column gateledger_private.site.repositories is
  'The only folders where git ignores anything, each with a last slash. Null when the project is in a repository.';

create type gateledger_private.likeness as (
  kind text,
  words text[],
  options text[],
  runs_code boolean
);

comment on type gateledger_private.likeness is
  'What the calls that are like one step have in common. It covers another of its kind and words with no more options.';
comment on column gateledger_private.likeness.kind is 'runner, which takes any options, or command, host or tool.';
comment on column gateledger_private.likeness.words is 'The program and its subcommand words, the host, or the tool.';
comment on column gateledger_private.likeness.options is 'Those of a command that are not known to be harmless.';
comment on column gateledger_private.likeness.runs_code is 'Whether it lets the agent run any code that it writes.';
