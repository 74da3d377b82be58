create table gateledger_private.agent_functions (
  name text collate "C" primary key,
  scope text not null,
  argument_names text[] not null,
  argument_types text[] not null,
  required integer not null,
  reads_only boolean not null
);

comment on table gateledger_private.agent_functions is
  'What REST and MCP can call, copied from the catalog by each install: the public functions open to agents, and the '
  'tools.';
comment on column gateledger_private.agent_functions.name is 'With its schema.';
comment on column gateledger_private.agent_functions.required is
  'How many of the arguments, from the first, have no default.';
