create or replace view gateledger_private.credential_kinds (kind, signs, pattern) as
-- What is replaced is never more than one shell word, so it cannot hold a command with its arguments.
select kind, signs::text[], format('(%s)(%s)(%s)',
  -- In JSON text a word also starts after an escape such as \n.
  case before when 'word' then '^|[^A-Za-z0-9\\]|\\[bfnrt]|%[0-9A-F]{2}' else before end, credential, after)
from (values
  -- First, since it is long enough to hold another's prefix by chance.
  ('JSON Web Token', '{%.eyJ%}', 'word', 'eyJ[A-Za-z0-9]{10,}[.]eyJ[A-Za-z0-9_-]+[.][A-Za-z0-9_-]+', ''),
  ('gateledger', '{%glk_%,%gll_%,%gls_%,%gla_%}', '', 'gl(?:[kls]|a_[0-9]+)_[0-9a-f]{32,}', ''),
  ('webhook secret', '{%whsec_%}', '', 'whsec_(?:[A-Za-z0-9+/]{43}=|[A-Za-z0-9]{24,})', ''),
  ('OpenAI, Anthropic', '{%sk-%}', 'word', 'sk-[a-z_-]{0,24}[A-Z0-9][A-Za-z0-9_-]{15,}', ''),
  ('GitHub', '{%gh_\\_%,%github_pat_%}', '', '(?:gh[pousr]|github_pat)_[A-Za-z0-9_]{30,}', ''),
  ('GitLab', '{%glpat-%}', '', 'glpat-[A-Za-z0-9_-]{20,}', ''),
  ('Slack', '{%xox_-%,%xapp-%}', '', '(?:xox[abeprs]|xapp-[0-9])-[A-Za-z0-9-]{10,}', ''),
  ('Stripe', '{%k_live_%,%k_test_%}', 'word', '[sr]k_(?:live|test)_[A-Za-z0-9]{16,}', ''),
  ('Google', '{%AIza%}', '', 'AIza[A-Za-z0-9_-]{35,}', ''),
  ('SendGrid', '{%SG.%}', 'word', 'SG[.][A-Za-z0-9_-]{22}[.][A-Za-z0-9_-]{30,}', ''),
  ('npm, Hugging Face', '{%npm_%,%hf_%}', 'word', '(?:npm|hf)_[A-Za-z0-9]{30,}', ''),
  ('PyPI', '{%pypi-AgE%}', '', 'pypi-AgE[A-Za-z0-9_-]{30,}', ''),
  ('AWS access key id', '{%AKIA%,%ASIA%}', 'word', 'A[KS]IA[A-Z0-9]{16,}', ''),
  ('password in a URL', '{%://%@%}', '://[A-Za-z0-9._~%+-]*:', '[A-Za-z0-9._~%+-]+', '@'),
  -- Anyone can write a label, so what follows one must also be unlike a path: no early slash, or four capitals.
  ('Authorization header', '{%uthorization%,%AUTHORIZATION%}',
    '(?:uthorization|AUTHORIZATION)(?:\\?["''])?: (?:\\?["''])?(?:[Bb]earer|[Bb]asic|[Tt]oken) ',
    '[A-Za-z0-9][A-Za-z0-9._~+-]{11}[A-Za-z0-9._~+/-]*=*', ''),
  ('AWS secret key', '{%t_access_key%,%T_ACCESS_KEY%,%tAccessKey%}',
    '(?:secret_access_key|SECRET_ACCESS_KEY|SecretAccessKey)(?:=| = |(?:\\?["''])?: )(?:\\?["''])?',
    '(?:[a-z0-9+/]*[A-Z]){4}[A-Za-z0-9+/]{4,}', '')
) kinds (kind, signs, before, credential, after);

comment on view gateledger_private.credential_kinds is
  'The well-known credentials. A pattern''s second group is one, in text that is like one of its signs. The patterns are
  kept apart because the cost of each match grows with its pattern''s size.';
