create or replace function gateledger_private.may_hold_credential(value text)
returns boolean
language sql immutable parallel safe
-- A search for a few fixed words is many times quicker than the patterns, and nearly all text has none.
return value collate "C" ~ ('sk-|k_live_|k_test_|A[KS]IA|npm_|hf_|SG[.]|eyJ|gl[akls]_|whsec_|gh[pousr]_|github_pat_|'
  'glpat-|xox|xapp-|AIza|pypi-|PRIVATE KEY|://[^/]*@|'
  'uthorization|AUTHORIZATION|_access_key|_ACCESS_KEY|AccessKey');

comment on function gateledger_private.may_hold_credential is
  'False when without_credentials() would surely change nothing.';
