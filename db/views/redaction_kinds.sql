-- Patterns read the text of JSON as readable_json gives it. There " always opens or closes a string, \x01 is a
-- backslash inside one, and \x02 is a quotation mark inside one.
create or replace view gateledger_private.secret_kinds (kind, is_guess, signs, pattern) as
-- What is replaced is never more than one shell word, so it cannot hold a command with its arguments.
select kind, false, signs::text[], format('(%s)(%s)%s',
  case before when 'word' then '[^A-Za-z0-9]|[\x01\\][bfnrt]|%[0-9A-F]{2}' else before end, credential, after)
from (values
  -- First, since it is long enough to hold another's prefix by chance.
  ('JSON Web Token', '{%.eyj%}', 'word', 'eyJ[A-Za-z0-9]{10,}[.]eyJ[A-Za-z0-9_-]+[.][A-Za-z0-9_-]+', ''),
  ('gateledger', '{%gl_\\_%}', '', 'gl(?:[kls]|a_[0-9]+)_[0-9a-f]{32,}', ''),
  ('webhook secret', '{%whsec\\_%}', '', 'whsec_(?:[A-Za-z0-9+/]{43}=|[A-Za-z0-9]{24,})', ''),
  ('OpenAI, Anthropic', '{%sk-%}', 'word', 'sk-[a-z_-]{0,24}[A-Z0-9][A-Za-z0-9_-]{15,}', ''),
  ('GitHub', '{%gh_\\_%,%hub\\_pat\\_%}', '', '(?:gh[pousr]|github_pat)_[A-Za-z0-9_]{30,}', ''),
  ('GitLab', '{%glpat-%}', '', 'glpat-[A-Za-z0-9_-]{20,}', ''),
  ('Slack', '{%xox%,%xapp-%}', '', '(?:xox[abeprs]|xapp-[0-9])-[A-Za-z0-9-]{10,}', ''),
  ('Slack webhook', '{%hooks.sl%}', 'hooks[.]slack[.]com/(?:services|workflows|triggers)/(?:[A-Z0-9]+/)+',
    '[A-Za-z0-9]{16,}', ''),
  ('Discord webhook', '{%/webhooks/%}', 'discord(?:app)?[.]com/api/webhooks/[0-9]+/', '[A-Za-z0-9_-]{24,}', ''),
  ('Stripe', '{%k\\_live\\_%,%k\\_test\\_%}', 'word', '[sr]k_(?:live|test)_[A-Za-z0-9]{16,}', ''),
  ('Google', '{%aiza%}', '', 'AIza[A-Za-z0-9_-]{35,}', ''),
  ('SendGrid', '{%sg.%}', 'word', 'SG[.][A-Za-z0-9_-]{22}[.][A-Za-z0-9_-]{30,}', ''),
  ('npm, Hugging Face', '{%npm\\_%,%hf\\_%}', 'word', '(?:npm|hf)_[A-Za-z0-9]{30,}', ''),
  ('PyPI', '{%pypi-%}', '', 'pypi-AgE[A-Za-z0-9_-]{30,}', ''),
  ('AWS access key id', '{%akia%,%asia%}', 'word', 'A[KS]IA[A-Z0-9]{16,}', ''),
  -- A password may hold an @, so it runs to the last one before the host.
  ('password in a URL', '{%://%@%}', '://[A-Za-z0-9._~%+@-]*:',
    '[A-Za-z0-9._~%+!*=^#@-][A-Za-z0-9._~%+!*=^#@$,:?-]*', '(?=@)'),
  -- Anyone can write a label, so what follows one must also be unlike a path: no early slash, or four capitals.
  ('Authorization header', '{%authorization%}',
    '(?:uthorization|AUTHORIZATION)(?:\x01*[\x02"''])?: (?:\x01*[\x02"''])?(?:[Bb]earer|[Bb]asic|[Tt]oken) ',
    '(?=[A-Za-z._~+-]*[0-9=]|(?:[a-z]*[A-Z]){4})[A-Za-z0-9][A-Za-z0-9._~+-]{11}[A-Za-z0-9._~+/-]*=*', ''),
  ('AWS secret key', '{%accesskey%,%t\\_access\\_key%}',
    '(?:secret_access_key|SECRET_ACCESS_KEY|SecretAccessKey)(?:=| = |(?:\x01*[\x02"''])?: )(?:\x01*[\x02"''])?',
    '(?=[A-Za-z0-9+/]{16})(?:[a-z0-9+/]*[A-Z]){4}[A-Za-z0-9+/]{4,}', '')
) known (kind, signs, before, credential, after)
union all
-- These find one word, which has no space or quote. is_likely_secret has the last say.
select kind, true, signs::text[], format('%s(%s)(%s)',
  case when kind <> 'short option' then '(?i)' end,
  format(before, name, quote, command_start), coalesce(word, plain_word))
from (values (
  '(?:passw(?:or)?d|passphrase|[_;"]pwd|_pw|[_"]pass|secret|token|key(?:_base)?)(?:_(?:prod|live|staging|dev|[0-9]))?',
  '(?:\x01*[\x02''])?',
  '[^\s\x01-\x03"''`\\;&|<>(){}[\],](?:[^\s\x01-\x03"''`\\;&|<>(){}[\]]*[^\s\x01-\x03"''`\\;&|<>(){}[\],])?',
  -- A text from its start to that of a command, with nothing that could make a quote close where it seems to open.
  '(?:^|: )"(?:(?:[^"''\x01\x02`$({<#]|''[^"'']*''|\x02[^"\x01\x02`$]*\x02|#[^\n"''\x01\x02`$({<]*\n)*[;&|\n])? *',
  '[^\s\x01-\x03"''`;&|()<>]*[;&|()<>][^\s\x01-\x03"''`]*(?=[\x02''])'
)) parts (name, quote, plain_word, command_start, quoted_word), lateral (values
  ('key', '{%pass%,%pwd%,%\\_pw%,%secret%,%token%,%key%}', '%1$s(?:": |", "value": )"', '[^\s"`]+(?=")'),
  ('number', '{%pass%}', 'pass(?:word|wd|code)": ', '[0-9]+(?=[]},])'),
  ('header', '{%authorization%,%bearer%}',
    'authorization(?:": "|%2$s\]?(?:: ?| ?= ?)%2$s)(?:bearer|basic|token|bot|apikey) |-bearer[ =]%2$s', null),
  ('bare header', '{%authorization%}', 'authorization(?:": "|%2$s: ?%2$s)', null),
  ('cookie', '{%cookie%}', '(?:cookie(?:": "|: ?)|--cookie %2$s)[\w.-]+=', null),
  -- Only these two take a shell's operators, in quotes and where no program reads the word again, as ssh would.
  ('setting', '{%pass%,%pwd%,%\\_pw%,%secret%,%token%,%key%}',
    '%3$s(?:export +)?(?:\w+=[\w./:@-]* +)*\w*%1$s=[\x02'']', quoted_word),
  ('short option', '{%mysql%,%mariadb%,%curl%}',
    '%3$s(?:(?:mysql|mariadb)[\w-]*(?: +[\w./:@=-]+)* +(?:-p|--password=)[\x02'']'
    '|curl(?: +[\w./:@=-]+)* +(?:-u|--user) +[\x02''][\w.@+-]*:)', quoted_word),
  ('setting', '{%pass%,%pwd%,%\\_pw%,%secret%,%token%,%key%}',
    '%1$s(?:=|%2$s\]?(?:: *| +:?=>? +))%2$s', null),
  ('option', '{%pass%,%secret%,%token%,%key%}',
    '(?:[ "]--?(?:[a-z]+-)*(?:pass(?:word|wd|phrase)?|secret|token|key)|[ "]set(?:env)? [\w./:-]*%1$s)'
    '(?: +%2$s|", ")|--pass=%2$s', null),
  ('SQL', '{%pass%,%identified by%}', '(?:(?:with|login|encrypted) password|identified by) ''', null),
  ('XML', '{%pass%}', '<password>', null),
  ('user in a URL', '{%://%@%}', 'https?://', '[0-9a-f]{32,}(?=@)'),
  ('query', '{%sig=%,%signature=%,%auth=%}', '[?&](?:sig|auth|(?:x-amz-|x-goog-)?signature)=', null),
  -- A short option means a password only to its own program.
  ('short option', '{%mysql%,%mariadb%}',
    '(?:mysql|mariadb)[\w-]*(?:(?: |\x01\n)+(?:[^-\s;&|"]|-[^p\s])[^\s;&|"]*)*(?: |\x01\n)+-p%2$s', null),
  ('short option', '{%curl%}',
    'curl(?:(?: |\x01\n)+(?!-[A-Za-z]*u|--(?:proxy-)?user[ =]|\S*curl[ \x01])[^\s;&|"]+)*'
    '(?: |\x01\n)+(?:-[A-Za-z]*u ?|--(?:proxy-)?user[ =])%2$s[\w.@+$-]*:', null),
  ('short option', '{%pass%,% login %,%mongo%}',
    '\m(?:sshpass|(?:(?:docker|podman|az|registry) login|mongo(?:sh|dump|restore)?)'
    '(?: +(?:[^-\s;&|"]|-[^p\s])[^\s;&|"]*)*) +-p +%2$s', null),
  ('short option', '{%redis-%}', '\mredis-cli(?: +(?:[^-\s;&|"]|-[^a\s])[^\s;&|"]*)* +-a +%2$s', null)
) guessed (kind, signs, before, word);

comment on view gateledger_private.secret_kinds is
  'How secrets are found. A pattern''s second group is one, in text whose small letters are like one of its signs.
  The patterns are kept apart because the cost of each match grows with its pattern''s size.';
