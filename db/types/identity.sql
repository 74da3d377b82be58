create type gateledger_private.principal as (id text, name text, via text, owner text, is_over_quota boolean);
comment on type gateledger_private.principal is
  'A caller. The id is "key:<id>", "login:<name>" or "role:<login>/<role>", and via is the path that the call took.
  The owner is the person whose agent a key is.';
