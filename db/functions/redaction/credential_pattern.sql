create or replace function gateledger_private.credential_pattern()
returns text
language sql immutable parallel safe
-- What is replaced is never more than one shell word, so it cannot hold a command with its arguments.
return
  -- Short prefixes, which must start a word. In JSON text a word also starts after an escape such as \n.
  '(^|[^A-Za-z0-9\\]|\\[bfnrt]|%[0-9A-F]{2})('
    'sk-[A-Za-z0-9_-]{20,}|'                                       -- OpenAI, Anthropic
    '[sr]k_(?:live|test)_[A-Za-z0-9]{16,}|'                        -- Stripe
    'A[KS]IA[A-Z0-9]{16,}|'                                        -- AWS access key ids
    'npm_[A-Za-z0-9]{30,}|'
    'hf_[A-Za-z0-9]{30,}|'                                         -- Hugging Face
    'SG[.][A-Za-z0-9_-]{22}[.][A-Za-z0-9_-]{30,}|'                 -- SendGrid
    'eyJ[A-Za-z0-9]{10,}[.]eyJ[A-Za-z0-9_-]+[.][A-Za-z0-9_-]+'     -- JSON Web Tokens
  ')|('
  'gl[kls]_[0-9a-f]{32,}|gla_[0-9]+_[0-9a-f]{32,}|'                -- Our keys, links, sign-ins and tokens
  'whsec_[A-Za-z0-9+/]{43}=|whsec_[A-Za-z0-9]{24,}|'               -- Webhook secrets, ours among them
  'gh[pousr]_[A-Za-z0-9]{30,}|github_pat_[A-Za-z0-9_]{30,}|'
  'glpat-[A-Za-z0-9_-]{20,}|'                                      -- GitLab
  'xox[abeprs]-[A-Za-z0-9-]{10,}|xapp-[0-9]-[A-Za-z0-9-]{10,}|'    -- Slack
  'AIza[A-Za-z0-9_-]{35,}|'                                        -- Google
  'pypi-AgE[A-Za-z0-9_-]{30,})';

comment on function gateledger_private.credential_pattern is
  'Matches a credential that is known by its own shape. Group 1 is what stands before it, and group 2 or 3 is it.';
